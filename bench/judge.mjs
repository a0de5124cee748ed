#!/usr/bin/env node
// What Proofgate adds to the time of an agent's command line as a judge: a decision with it, less the program's own
// time, less the same decision without a judge. The real hosts answer, against a scripted model.
// usage: node bench/judge.mjs [ROUNDS]
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { openRequest } from "../tests/e2e/support/gate.mjs";
import { hostNames, RealHost } from "../tests/e2e/support/real-host.mjs";
import { scratchFolder, writeFiles } from "../tests/e2e/support/scratch.mjs";
import { holdToTargets, median } from "./figures.mjs";

const rounds = Number(process.argv[2] ?? 9);
const stopwatch = (program, log) => `#!/bin/bash
start=$EPOCHREALTIME; "${program}" "$@"; code=$?; echo "$start $EPOCHREALTIME" >>"${log}"; exit $code
`;

/** The milliseconds during which any program in the log ran. Empties the log. */
function takeTime(folder, log) {
  const moments = readFileSync(join(folder, log), "utf8").trim().split(/\s+/).map(Number);
  writeFiles(folder, { [log]: "" });
  return (Math.max(...moments) - Math.min(...moments)) * 1000;
}

for (const name of hostNames) {
  const host = await (await RealHost.start(name)).setup("--judge", name);
  const settings = join(host.home, ".config/proofgate");
  const program = /program = "(.*)"/.exec(readFileSync(join(settings, "config.toml"), "utf8"))[1];
  const folder = scratchFolder();
  writeFiles(folder, { judge: stopwatch(program, join(folder, "judge.log")), ours: stopwatch("proofgate", join(folder, "ours.log")) });
  const decide = async (configuration, verdict) => {
    writeFiles(settings, { "config.toml": configuration });
    const { json } = await host.program(join(folder, "ours")).json(["decide", "--mandate", openRequest.mandate, "--action", openRequest.proposed_action]);
    if (json.verdict !== verdict) throw new Error(JSON.stringify(json));
    return takeTime(folder, "ours.log");
  };
  const [own, added] = [[], []];
  for (let round = 0; round < rounds; round++) {
    const judged = await decide(`[[judges]]\napi = "${name}"\nprogram = "${folder}/judge"\n`, "ALLOW");
    own.push(takeTime(folder, "judge.log"));
    added.push(judged - own.at(-1) - (await decide("", "REVIEW")));
  }
  holdToTargets([[`Milliseconds added to the ${median(own).toFixed(0)} of ${name}`, median(added), "<=", 20]]);
}
