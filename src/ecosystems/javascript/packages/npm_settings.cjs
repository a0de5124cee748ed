// Prints what npm would download with, as npm itself reads it. `npm config list` hides whatever looks like a secret.
// Usage: node -e SCRIPT NPM_FOLDER
const { existsSync, readFileSync } = require("node:fs");
const { rootCertificates } = require("node:tls");

const variable = (name) => Object.entries(process.env).findLast(([key]) => key.toLowerCase() === name)?.[1];

/** PEM text, or nothing where the system's authorities will do. */
function authorities({ ca }) {
  if (ca?.length) return [ca].flat().join("\n");
  const { NODE_EXTRA_CA_CERTS: extra, SSL_CERT_FILE: system } = process.env;
  if (!extra) return undefined;
  const files = [extra, system].filter((file) => file && existsSync(file)).map((file) => readFileSync(file, "utf8"));
  const found = [...rootCertificates, ...files].join("\n").match(/-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g);
  // Each connection reads them all, and these lists overlap.
  return [...new Map(found.map((pem) => [pem.replace(/\s/g, ""), pem])).values()].join("\n");
}

function settings(options) {
  const registries = {};
  const credentials = Object.fromEntries(Object.entries(options).filter(([name]) => name.startsWith("//")));
  for (const [name, value] of Object.entries(options)) {
    if (!/^(@.*:)?registry$/.test(name) || !/^https?:\/\/./.test(value)) continue;
    const url = new URL(value);
    const place = `//${url.host}${url.pathname.replace(/\/?$/, "/")}`;
    registries[name.replace(/:?registry$/, "")] = url.protocol + place;
    const login = decodeURIComponent(`${url.username}:${url.password}`);
    if (login !== ":") credentials[`${place}:_auth`] ??= Buffer.from(login).toString("base64");
  }
  const proxy = options.httpsProxy || options.proxy || variable("https_proxy");
  return {
    registries,
    credentials,
    proxies: { https: proxy, http: proxy || variable("http_proxy") || variable("proxy") },
    noProxy: options.noProxy || variable("no_proxy"),
    strictSsl: options.strictSSL,
    ca: authorities(options),
    cert: options.cert,
    key: options.key,
  };
}

async function main() {
  const Npm = require(`${process.argv[1]}/lib/npm.js`);
  const { config } = typeof Npm === "function" ? new Npm() : Npm;
  await config.load();
  process.stdout.write(JSON.stringify(settings(config.flat)));
}

// An error's message may quote a setting.
main().catch((error) => {
  process.stderr.write(String(error.code ?? error.name));
  process.exitCode = 1;
});
