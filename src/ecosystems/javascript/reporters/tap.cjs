"use strict";
const { dirname, join } = require("path");
const report = require("./report.cjs");

// Up to release 16 its core was the package libtap.
async function baseClass(folder) {
  const locate = (file) => report.attempt(() => require.resolve(file, { paths: [folder] }));
  const core = locate("@tapjs/core/package.json");
  if (core) return (await import(join(dirname(core), "dist/esm/index.js"))).Base;
  return require(join(dirname(locate("libtap")), "base.js"));
}

// Keeps a copy of the TAP from which node-tap makes whichever report the project asks for.
exports.attach = async (folder) => {
  report.hideFromTests();
  const { prototype } = await baseClass(folder);
  const { write } = prototype;
  prototype.write = function (line) {
    if (!this.parent) report.attempt(() => report.begin(this, "tap") && report.write(line));
    return write.apply(this, arguments);
  };
};
