// Each set-up is tried with plain npm first: where that works, we must.
import assert from "node:assert/strict";
import { execFile, execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:https";
import { connect } from "node:net";
import { join } from "node:path";
import test from "node:test";
import { promisify } from "node:util";
import { checkOf, Proofgate } from "./support/proofgate.mjs";
import { integrityOf, pack, requires } from "./support/registry.mjs";
import { project, repository } from "./support/repository.mjs";
import { scratchFolder, writeFiles } from "./support/scratch.mjs";
import { listen } from "./support/server.mjs";

const name = "@sample/plain";
const tarball = pack({ name, version: "1.0.0" });
const integrity = integrityOf(tarball);
const secret = "0f8fad5b-d9cb-469f-a165-70867728950e";
const basic = `Basic ${btoa(`me:${secret}`)}`;

const keys = scratchFolder();
const [certfile, keyfile] = ["cert.pem", "key.pem"].map((file) => join(keys, file));
const subject = ["-subj", "/CN=localhost", "-addext", "subjectAltName=IP:127.0.0.1"];
execFileSync("openssl", ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-out", certfile, "-keyout", keyfile, ...subject], { stdio: "ignore" });

/** A registry of the one package, below `prefix`. `refuse(request, response)` may answer first. */
async function registryWith({ prefix = "", path = `${name}/-/plain-1.0.0.tgz`, refuse, tls, unknown = 404 } = {}) {
  const handler = (request, response) => {
    if (refuse?.(request, response)) return;
    const metadata = { name, versions: { "1.0.0": { name, version: "1.0.0", dist: { tarball: server.tarball, integrity } } } };
    const body = { [`${prefix}/${name}`]: JSON.stringify(metadata), [`${prefix}/${path}`]: tarball }[decodeURIComponent(request.url)];
    response.writeHead(body ? 200 : unknown).end(body ?? "<html>Sign in</html>");
  };
  const server = tls ? await listenSecurely(tls, handler) : await listen(handler);
  server.url += prefix;
  server.place = `${server.url.replace(/^\w+:/, "")}/`;
  server.tarball = `${server.url}/${path}`;
  return server;
}

async function listenSecurely(options, handler) {
  const server = createServer({ cert: readFileSync(certfile), key: readFileSync(keyfile), ...options }, handler);
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return Object.assign(server, { url: `https://127.0.0.1:${server.address().port}` });
}

const demanding = (authorization) => (request, response) =>
  request.headers.authorization !== authorization && response.writeHead(401).end();

/** A proxy to this one registry, which wants a password and counts what it passes on. */
async function proxyTo(registry) {
  const proxy = await listen((request, response) => response.writeHead(405).end());
  proxy.tunnels = 0;
  proxy.on("connect", (request, socket) => {
    socket.on("error", () => {});
    if (request.headers["proxy-authorization"] !== basic) return socket.end("HTTP/1.1 407 Who\r\n\r\n");
    proxy.tunnels++;
    const onward = connect(registry.address().port, "127.0.0.1", () => socket.write("HTTP/1.1 200 OK\r\n\r\n"));
    onward.on("error", () => {}).pipe(socket).pipe(onward);
  });
  proxy.login = proxy.url.replace("//", `//me:${secret}@`);
  return proxy;
}

function setUp(npmrc, variables, entry) {
  const home = writeFiles(scratchFolder(), { ".npmrc": npmrc });
  const ofThisMachine = Object.keys(process.env).filter((key) => /proxy$|^npm_|^NODE_EXTRA_CA/i.test(key));
  const env = { ...Object.fromEntries(ofThisMachine.map((key) => [key, undefined])), HOME: home, npm_config_globalconfig: "/dev/null", ...variables };
  const dependencies = { [name]: "1.0.0" };
  const packages = { "": { dependencies }, [`node_modules/${name}`]: { version: "1.0.0", integrity, ...entry } };
  const files = { "package-lock.json": { lockfileVersion: 3, packages } };
  return { proofgate: new Proofgate({ env }), folder: repository(project({ test: requires({ [name]: `${name}@1.0.0` }) }, files, { dependencies })) };
}

async function verifyKeepingSecret({ proofgate, folder }, verdict) {
  const run = await proofgate.verify(folder, verdict);
  const log = await proofgate.run(["logs", run.id]);
  for (const form of [secret, basic.slice(6)]) assert.ok(!(JSON.stringify(run) + log.stdout).includes(form));
  return run;
}

async function worksAsWithNpm(npmrc, { variables, entry, between } = {}) {
  const made = setUp(npmrc, variables, entry);
  const install = ["ci", "--no-audit", "--no-update-notifier", "--fetch-retries=0"];
  await promisify(execFile)("npm", install, { cwd: made.folder, env: made.proofgate.env });
  between?.();
  await verifyKeepingSecret(made, "PASS");
}

const layouts = {
  "GitHub Packages": { path: `download/${name}/1.0.0/3f786850e387550f` },
  JSR: { path: `~/11/${name}/1.0.0.tgz` },
  "GitLab, which answers other addresses with a page": { prefix: "/api/v4/packages/npm", path: `${name}/-/${name}-1.0.0.tgz`, unknown: 200 },
};
for (const [host, layout] of Object.entries(layouts)) {
  test(`tarballs at addresses like those of ${host}`, async () => {
    const registry = await registryWith({ ...layout, refuse: demanding(`Bearer ${secret}`) });
    const npmrc = `registry=${registry.url}\n${registry.place}:_authToken=${secret}\n`;
    await worksAsWithNpm(npmrc, { entry: { resolved: registry.tarball } });
  });
}

test("a tarball on another host does not get the registry's token", async () => {
  const files = await registryWith({ refuse: demanding(undefined) });
  const registry = await registryWith({ path: "none", refuse: demanding(`Bearer ${secret}`) });
  registry.tarball = files.tarball;
  await worksAsWithNpm(`registry=${registry.url}\n${registry.place}:_authToken=${secret}\n`);
});

test("a registry's address holds a GUID, or a password", async () => {
  await worksAsWithNpm(`registry=${(await registryWith({ prefix: `/${secret}` })).url}\n`);
  const refuse = (request, response) => !request.url.endsWith(".tgz") && demanding(basic)(request, response);
  const { url } = await registryWith({ path: "files/plain.tgz", refuse });
  await worksAsWithNpm(`registry=${url.replace("//", `//me:${secret}@`)}\n`);
});

test("a token in a variable, before a comment, or under a key with a variable", async () => {
  const { url, place } = await registryWith({ refuse: demanding(`Bearer ${secret}`) });
  await worksAsWithNpm(`registry=${url}\n`, { variables: { [`npm_config_${place}:_authToken`]: secret } });
  await worksAsWithNpm(`registry=${url} # ours\n${place}:_authToken=${secret} ; until May\n`);
  await worksAsWithNpm(`registry=${url}\n//\${HOST}/:_authToken=${secret}\n`, { variables: { HOST: new URL(url).host } });
});

test("a private authority, however it is named, and not otherwise", async () => {
  const line = `registry=${(await registryWith({ tls: {} })).url}\n`;
  await worksAsWithNpm(line, { variables: { NODE_EXTRA_CA_CERTS: certfile } });
  await worksAsWithNpm(`${line}cafile=${certfile}\n`);
  await worksAsWithNpm(`${line}ca=${JSON.stringify(readFileSync(certfile, "utf8"))}\n`);
  await worksAsWithNpm(`${line}strict-ssl=false\n`);
  assert.match(checkOf(await verifyKeepingSecret(setUp(line), "INCONCLUSIVE"), "install").summary, /certificate/);
});

test("a client certificate", async () => {
  const { url, place } = await registryWith({ tls: { requestCert: true, ca: readFileSync(certfile) } });
  await worksAsWithNpm(`registry=${url}\ncafile=${certfile}\n${place}:certfile=${certfile}\n${place}:keyfile=${keyfile}\n`);
});

test("a proxy with a password is used, unless noproxy names the registry", async () => {
  const registry = await registryWith({ tls: {} });
  const proxy = await proxyTo(registry);
  const lines = `registry=${registry.url}\ncafile=${certfile}\n`;
  const between = () => (proxy.tunnels = 0);
  for (const [setting, variables, isUsed] of [
    [`https-proxy=${proxy.login}\n`, {}, true],
    ["", { HTTPS_PROXY: proxy.login }, true],
    [`proxy=${proxy.login}\nnoproxy=other.invalid,127.0.0.1\n`, {}, false],
  ]) {
    await worksAsWithNpm(lines + setting, { variables, between });
    assert.equal(proxy.tunnels > 0, isUsed);
  }
});

test("a proxy that cannot be used is not bypassed, and its password is not shown", async () => {
  const { url } = await registryWith();
  const made = setUp(`registry=${url}\nproxy=gopher://me:${secret}@127.0.0.1:${new URL(url).port}\n`);
  assert.equal((await verifyKeepingSecret(made, "INCONCLUSIVE")).report.reasonCode, "REGISTRY_FAILURE");
});

test("Retry-After is waited for", async () => {
  const times = [];
  const refuse = (request, response) => times.push(Date.now()) === 1 && response.writeHead(429, { "retry-after": 6 }).end();
  await verifyKeepingSecret(setUp(`registry=${(await registryWith({ refuse })).url}\n`), "PASS");
  assert.ok(times[1] - times[0] >= 6000);
});
