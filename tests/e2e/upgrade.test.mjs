// The two promises, against release 0.1.0. With its binary in PROOFGATE_RELEASED_BINARY, the data is also made anew, on
// this machine's runtime, and the release reads what today's binary writes.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import test from "node:test";
import { Agent } from "./support/agent.mjs";
import { Postgres, output } from "./support/postgres.mjs";
import { Proofgate } from "./support/proofgate.mjs";
import { config, exportKinds, homeFrom, publishHistory, repositoryUrl, storeWithRelease, storedIn } from "./support/release.mjs";
import { scratchFolder } from "./support/scratch.mjs";
import { Service } from "./support/service.mjs";

const released = process.env.PROOFGATE_RELEASED_BINARY && resolve(process.env.PROOFGATE_RELEASED_BINARY);
const skip = !released && "PROOFGATE_RELEASED_BINARY is not set";
const postgres = await Postgres.start();
const kept = join(import.meta.dirname, "release-0.1.0");
const fresh = released && (await storeWithRelease(released, scratchFolder("release"), postgres));

async function upgraded(folder, engine) {
  const url = engine === "postgres" ? (await postgres.addDatabase())() : undefined;
  if (url) await output("psql", "--no-psqlrc", "--set=ON_ERROR_STOP=1", "--file", join(folder, "postgres.sql"), url);
  return new Proofgate({ home: homeFrom(folder), config, env: { PROOFGATE_DATABASE: url, PROOFGATE_ENGINE: "local" } });
}

/** Members may be added, and none may change or go. */
const assertKeeps = (now, before) => assert.deepEqual({ ...now, ...before }, now);

for (const [age, folder, options] of [["kept", kept, {}], ["fresh", fresh, { skip }]]) {
  for (const engine of ["sqlite", "postgres"]) {
    test(`the release's ${engine} database opens whole, ships, compares and serves (${age})`, options, async (context) => {
      const { failed, passed, decision, token } = storedIn(folder)[engine];
      const proofgate = await upgraded(folder, engine);
      const history = publishHistory(proofgate.mirror);
      for (const run of [failed, passed]) assertKeeps((await proofgate.json(["show", run.id])).json, run);
      assert.match((await proofgate.run(["logs", failed.id])).stdout, /adds/);
      for (const [id, code] of [[passed.id, 0], [failed.id, 1], [decision, 1]]) {
        const { stdout: input } = await proofgate.run(["export", id]);
        assert.equal((await proofgate.run(["check", "-"], { input })).code, code, id);
      }

      const found = (await proofgate.json(["decisions", "--search", "AT MOST $5", "--decided-by", "rules", "--trials", "none"])).json;
      const basis = found.map(({ id, fault, words, reasons }) => [id, fault, words, reasons]);
      assert.deepEqual(basis, [[decision, null, [{ text: "Pay at most $5." }], ["$500; the cap is $5."]]]);

      const agent = await new Agent(proofgate, history.folder).hears("Publish the package, and push to main.");
      await agent.expect("npm publish", "pass");
      await agent.expect(`git push origin ${history.failing}:main`, "deny", /failed verification/);

      const service = (await Service.during(context, proofgate)).as(token);
      const { resolvedCommitSha, resolvedRef, skill } = passed.report;
      const again = await service.ended(await service.start({ repositoryUrl, resolvedCommitSha, resolvedRef, skill }));
      assert.deepEqual([again.contractVersion, again.verdict, again.report.skill], ["1.0", "PASS", skill]);

      const today = await proofgate.verify(repositoryUrl, "PASS");
      const { json } = await proofgate.json(["compare", passed.id, today.id, "--details"]);
      assert.deepEqual([json.testsCompared, json.findings], [true, []]);
      const sameRuntime = age === "fresh" || today.report.runtimeImageDigest === passed.report.runtimeImageDigest;
      assert.deepEqual(json.reasonCodes, sameRuntime ? undefined : ["RUNTIME_MISMATCH"]);
      if (sameRuntime) assert.deepEqual(json.comparison.checks.filter(({ classification }) => classification !== "UNCHANGED"), []);
      const mended = (await proofgate.json(["compare", failed.id, today.id, "--details"])).json;
      assert.deepEqual([mended.findings, mended.failures.gone.length], [["TESTS_MODIFIED"], 1]);
    });
  }

  test(`the release's receipt, bundle and attestation are valid (${age})`, options, async () => {
    const { passed } = storedIn(folder).sqlite;
    const proofgate = await upgraded(folder, "sqlite");
    for (const [kind, name] of Object.entries(exportKinds)) {
      const { json } = await proofgate.json(["check", join(folder, name), "--commit", passed.report.resolvedCommitSha]);
      assert.deepEqual(json, { kind, valid: true, reason: null, verdict: "PASS" });
    }
    assert.equal((await proofgate.run(["export", passed.id])).stdout, readFileSync(join(folder, exportKinds.receipt), "utf8"));
  });
}

test("the release accepts today's evidence of a lone npm project, and refuses that of other skills", { skip }, async (context) => {
  const proofgate = new Proofgate();
  const release = new Proofgate({ command: [released] });
  const { passing } = publishHistory(proofgate.mirror);
  const key = join(scratchFolder(), "key.pem");
  writeFileSync(key, (await proofgate.run(["keys", "export"])).stdout);
  const checkedByRelease = async (run, kind) => {
    const file = join(scratchFolder(), "evidence");
    await proofgate.run(["export", run.id, "--as", kind, "-o", file, ...(kind === "bundle" ? ["--with-log"] : [])]);
    return (await release.json(["check", file, "--key", key, "--commit", run.report.resolvedCommitSha])).json.reason;
  };
  const run = await proofgate.verify(repositoryUrl, "PASS");
  for (const kind of Object.keys(exportKinds)) assert.equal(await checkedByRelease(run, kind), null, kind);
  const other = await proofgate.verify(proofgate.publish("other", { ".proofgate.toml": '[[projects]]\npath = "."\ntest = "true"\n' }), "PASS");
  assert.equal(await checkedByRelease(other, "receipt"), "INVALID_RECEIPT");

  const service = await Service.during(context, proofgate);
  assert.equal((await release.verify(repositoryUrl, "PASS", ["--server", service.url, "--key", key])).report.resolvedCommitSha, passing);
});
