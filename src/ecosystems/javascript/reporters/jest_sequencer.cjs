"use strict";
const report = require("./report.cjs");

// Jest runs the files that its sequencer returns.
module.exports = ({ exports: { default: { prototype } } }) => {
  if (!report.selection) return;
  const { sort } = prototype;
  prototype.sort = function (files) {
    return sort.call(this, files.filter(({ path }) => report.selection.includes(path)));
  };
};
