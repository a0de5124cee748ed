// Each probe runs twice: against something that it should reach, and against something that it must not.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { chmodSync, chownSync, copyFileSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { binary, checkOf, eventually, Proofgate, top } from "./support/proofgate.mjs";
import { sampleRegistry } from "./support/registry.mjs";
import { project, repository } from "./support/repository.mjs";
import { scratchFolder, writeFiles } from "./support/scratch.mjs";
import { listen } from "./support/server.mjs";
import { sleeper } from "./support/sleeper.mjs";

const isRoot = process.getuid() === 0;
const ordinaryId = 61234;
const registry = await sampleRegistry();
registry.publish("plain");

/** A user's Proofgate, and repositories that the user owns. */
function account(isOrdinary) {
  const dropsRoot = isOrdinary && isRoot;
  const own = (folder) => {
    if (dropsRoot) execFileSync("chown", ["-R", `${ordinaryId}:${ordinaryId}`, folder]);
    return folder;
  };
  const copy = join(scratchFolder(), "proofgate");
  copyFileSync(binary, copy);
  const setpriv = ["setpriv", `--reuid=${ordinaryId}`, `--regid=${ordinaryId}`, "--clear-groups"];
  return {
    own,
    proofgate(config) {
      const env = { ...registry.env, HOME: own(scratchFolder()), HOST_VARIABLE: "set" };
      const proofgate = new Proofgate({ config, env, command: dropsRoot ? [...setpriv, copy] : [copy] });
      if (dropsRoot) chownSync(proofgate.home, ordinaryId, ordinaryId);
      return proofgate;
    },
    testing: (script, files) => own(repository(project({ test: script }, files))),
  };
}

/** A folder with the real bubblewrap behind a front that refuses the options added after 0.4. A sandbox covers /tmp. */
function oldBubblewrap(context) {
  const folder = mkdtempSync("/var/tmp/bubblewrap-");
  context.after(() => rmSync(folder, { recursive: true }));
  chmodSync(folder, 0o755);
  const later = "--clearenv|--perms|--chmod|--add-seccomp-fd|--size|--argv0|--*-userns*|--*overlay*|--*bind-fd|--level-prefix";
  const front = `#!/bin/sh
for word; do case $word in --help) exit;; ${later}) echo "Unknown option $word" >&2; exit 1;; esac; done
exec /usr/bin/bwrap "$@"`;
  writeFileSync(join(folder, "bwrap"), front, { mode: 0o755 });
  return folder;
}

const users = { root: false, "an ordinary user": true };
for (const [name, isOrdinary] of Object.entries(users)) {
  describe(`as ${name}`, { skip: !isOrdinary && !isRoot && "the tests do not run as root" }, () => {
    const user = account(isOrdinary);
    const proofgate = user.proofgate();
    const twins = async (probe, allowed, forbidden, files) => {
      const script = [probe(allowed), ...forbidden.map((target) => `! { ${probe(target)}; }`)];
      await proofgate.verify(user.testing(script.join(" && "), files), "PASS");
    };

    test("dependencies install, and a job can change its copy of them", async () => {
      const folder = await registry.lockedRepository({
        "package.json": {
          scripts: { test: "echo >>node_modules/@sample/plain/index.js && rm -r node_modules" },
          dependencies: { "@sample/plain": "1.0.0" },
        },
      });
      await proofgate.verify(user.own(folder), "PASS");
    });

    test("a folder is renamed from the temporary folders into the project", async () => {
      const rename = (from) => `node -e 'fs.renameSync(fs.mkdtempSync("${from}/x"), "moved" + process.pid)'`;
      await proofgate.verify(user.testing(["/tmp", "/var/tmp", "/home/runner"].map(rename).join(" && ")), "PASS");
    });

    test("a dependency's folder is renamed, or a finding says why not", async () => {
      const script = `node -e 'fs.renameSync("node_modules/@sample", "node_modules/@other"); require("@other/plain")'`;
      const manifest = { scripts: { test: script }, dependencies: { "@sample/plain": "1.0.0" } };
      const folder = user.own(await registry.lockedRepository({ "package.json": manifest }));
      const run = await proofgate.verify(folder, isOrdinary ? "FAIL" : "PASS");
      assert.equal(run.findings.includes("RENAME_REFUSED"), isOrdinary);
    });

    test("a build leaves nothing above the work folder for the tests", async () => {
      const scripts = { build: "chmod u+w /; mkdir /node_modules; true", test: "! test -e /node_modules" };
      await proofgate.verify(user.own(repository(project(scripts))), isOrdinary ? "INCONCLUSIVE" : "PASS");
    });

    test("a script's exit code counts, whatever it does to the shell that started it", async () => {
      const meddle = "for file in /proc/1/fd/*; do echo 0 >$file; done; kill -INT 1; kill -KILL 1; exit 7";
      assert.equal(checkOf(await proofgate.verify(user.testing(meddle), "FAIL"), "test").exitCode, 7);
    });

    test("every stage reaches its own loopback and not the host's", async () => {
      let contacts = 0;
      const host = await listen((request, response) => response.end(String(++contacts)));
      const reach = `const server = require("http").createServer((_, response) => response.end()).listen(0, async () => {
        const url = process.argv[2] ?? "http://localhost:" + server.address().port;
        process.exit(await fetch(url).then(() => 0, () => 1));
      });`;
      const script = `node reach.js && ! node reach.js ${host.url} && test $(grep -c : /proc/net/dev) = 1`;
      const files = project({ prepare: script, build: script, test: script }, { "reach.js": reach });
      await proofgate.verify(user.own(repository(files)), "PASS");
      assert.equal(await (await fetch(host.url)).text(), "1");
    });

    test("it sees its own files, and not the home, the keys or the host's files", async () => {
      const outside = join(writeFiles(scratchFolder(), { file: "text" }), "file");
      await proofgate.run(["keys", "list"]);
      const hidden = [outside, join(proofgate.home, "keys/active"), proofgate.env.HOME];
      hidden.forEach((path) => statSync(path));
      await twins((path) => `ls ${path}`, "package.json", hidden);
    });

    test("it writes to its own folders and not to the system or the toolchain", async () => {
      await twins((folder) => `touch ${folder}/written`, "/tmp", ["/usr", "/etc", "/", "/proofgate/bin", "/dev"]);
    });

    test("it sees nothing of an earlier run", async () => {
      const folder = user.testing('for f in mark /tmp/mark ~/mark; do ! test -e $f && touch $f && test -e $f || exit 1; done');
      await proofgate.verify(folder, "PASS");
      await proofgate.verify(folder, "PASS");
    });

    test("it has its own variables and none of ours", async () => {
      await twins((variable) => `grep -qs ${variable} /proc/[0-9]*/environ`, "npm_lifecycle_event=", [
        "HOST_VARIABL[E]=",
        "PROOFGATE_HOM[E]=",
      ]);
    });

    test("it has no capabilities, and the system call filter holds", async () => {
      const call = `import ctypes, os, sys
libc = ctypes.CDLL(None)
sys.exit(0 if {"getpid": libc.getpid, "ptrace": lambda: libc.ptrace(0, 0, 0, 0),
               "unshare": lambda: libc.unshare(0)}[sys.argv[1]]() >= 0 else 1)`;
      for (const name of ["ptrace", "unshare"]) execFileSync("python3", ["-c", call, name]);
      const probe = (name) => `grep -q '^CapEff:.0*$' /proc/self/status && python3 call.py ${name}`;
      await twins(probe, "getpid", ["ptrace", "unshare"], { "call.py": call });
    });

    test("with a bubblewrap that cannot disable user namespaces, the filter refuses every way to one", async (t) => {
      const source = readFileSync(join(top, "tests/support/user_namespace_probe.c"), "utf8");
      const folder = user.testing("gcc -o probe probe.c && ./probe", { "probe.c": source });
      const outside = execFileSync("sh", ["-c", "gcc -o $0 probe.c && $0", join(scratchFolder(), "probe")], { cwd: folder, encoding: "utf8" });
      assert.match(outside, /^unshare: made\nclone: made\nclone3: made\n/);

      const run = await proofgate.verify(folder, "PASS", [], { env: { PATH: `${oldBubblewrap(t)}:${process.env.PATH}` } });
      const { summary } = checkOf(run, "test");
      assert.match(summary, /unshare: EPERM\nclone: EPERM\nclone3: ENOSYS/);
      if (process.arch === "x64") assert.match(summary, /x32: killed\ni386: killed/);
    });

    test("a process that a script leaves behind ends with its stage", async () => {
      const { script: sleep, findSleeper } = sleeper();
      await proofgate.verify(user.testing(`setsid ${sleep} & sleep 0.2; pgrep -fx '${sleep}'`), "PASS");
      assert.equal(findSleeper(), undefined);
    });

    for (const [signal, status] of Object.entries({ SIGINT: "COMPLETED", SIGKILL: "SYSTEM_ERROR" })) {
      test(`the job is not root on the host, and ${signal} leaves no process or mount`, async () => {
        const { script: sleep, findSleeper } = sleeper();
        const child = proofgate.start(["verify", user.testing(`trap '' INT TERM; ${sleep}`)]);
        const job = await eventually(findSleeper, "the job to start");
        assert.doesNotMatch(readFileSync(`/proc/${job}/status`, "utf8"), /^Uid:.*\t0\b/m);
        child.kill(signal);
        await child.done;
        await eventually(() => !findSleeper(), "the job to end");
        assert.ok(!readFileSync("/proc/self/mounts", "utf8").includes(proofgate.home));
        const [run] = (await proofgate.json(["runs"])).json;
        assert.deepEqual([run.status, run.verdict], [status, "INCONCLUSIVE"]);
        assert.equal(run.report?.reasonCode, signal === "SIGINT" ? "CANCELLED" : undefined);
      });
    }

    describe("limits", () => {
      const limited = user.proofgate("[limits]\nmemory_mib = 300\ntasks = 48\ndisk_mib = 16\noutput_mib = 1\n");
      const hold = (mib) => `node -e 'const held = Buffer.alloc(${mib} << 20, 1); setTimeout(() => held, 700)'`;
      // Each script goes on to exit 0, so only the limit can make the verdict.
      const uses = {
        MEMORY_LIMIT_EXCEEDED: [hold(20), hold(400)],
        PROCESS_LIMIT_EXCEEDED: [5, 70].map((count) => `for i in $(seq ${count}); do sleep 0.7 & done; wait`),
        DISK_LIMIT_EXCEEDED: ["2M", "24M"].map((size) => `head -c ${size} /dev/zero >/tmp/file`),
        OUTPUT_LIMIT_EXCEEDED: ["100K", "2M"].map((size) => `yes | head -c ${size}`),
      };
      for (const [reason, [within, beyond]] of Object.entries(uses)) {
        test(reason, async () => {
          await limited.verify(user.testing(within), "PASS");
          const run = await limited.verify(user.testing(`(${beyond}); true`), "INCONCLUSIVE");
          assert.deepEqual([run.report.reasonCode, checkOf(run, "test").outcome], [reason, "INCONCLUSIVE"]);
        });
      }

      test("TIMEOUT", async () => {
        const run = await limited.verify(user.testing(sleeper().script), "INCONCLUSIVE", ["--timeout", "1"]);
        assert.deepEqual([run.status, run.report.reasonCode], ["TIMEOUT", "TIMEOUT"]);
      });

      test("the result says whether the kernel enforces them", async () => {
        const { summary } = checkOf(await limited.verify(user.testing("true"), "PASS"), "sandbox");
        assert.match(summary, isOrdinary && isRoot ? /not enforced by the kernel/ : /cgroup v[12]|not enforced/);
      });
    });
  });
}

test("a repository past its limits is refused", async () => {
  const folder = repository(project({ test: "true" }, { large: "x".repeat(1_100_000) }));
  const limits = { FILE_COUNT_LIMIT_EXCEEDED: "repository_files = 2", REPOSITORY_LIMIT_EXCEEDED: "repository_mib = 1" };
  for (const [reason, limit] of Object.entries(limits)) {
    const run = await new Proofgate({ config: `[limits]\n${limit}\n` }).verify(folder, "INCONCLUSIVE");
    assert.equal(run.report.reasonCode, reason);
  }
});

test("a kill in the middle of a download leaves no cache entry, and the next run is whole", async (t) => {
  t.after(() => delete registry.intercept);
  const proofgate = new Proofgate({ env: registry.env });
  const manifest = { scripts: { test: "true" }, dependencies: { "@sample/plain": "1.0.0" } };
  const folder = await registry.lockedRepository({ "package.json": manifest });
  const child = proofgate.start(["verify", folder]);
  registry.intercept = (request, response) => {
    response.writeHead(200, { "content-length": 1000 }).write("half", () => child.kill("SIGKILL"));
    return true;
  };
  assert.equal((await child.done).signal, "SIGKILL");
  const entries = (kind) => readdirSync(join(proofgate.home, "cache", kind));
  assert.deepEqual(entries("packages"), []);
  assert.notDeepEqual(entries("drafts"), []);

  delete registry.intercept;
  await proofgate.verify(folder, "PASS");
  assert.deepEqual([entries("drafts"), entries("layers").length], [[], 1]);
});

test("where namespaces are forbidden nothing runs, and doctor says what to do", async () => {
  const confined = ["bwrap", "--dev-bind", "/", "/", "--unshare-user", "--disable-userns", "--uid", "1000", binary];
  const proofgate = new Proofgate({ command: confined });
  const folder = repository(project({ test: "true" }));
  assert.equal((await proofgate.verify(folder, "INCONCLUSIVE")).report.reasonCode, "SANDBOX_UNAVAILABLE");
  const doctor = await proofgate.run(["doctor"], { env: { HOME: scratchFolder() } });
  assert.equal(doctor.code, 3);
  assert.match(doctor.stdout, /broken +sandbox[^]*Fix .*namespaces/);
  assert.equal((await new Proofgate({ env: { HOME: scratchFolder() } }).run(["doctor"])).code, 0);
});
