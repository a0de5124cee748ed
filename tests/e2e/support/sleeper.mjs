import { spawnSync } from "node:child_process";
import { randomInt } from "node:crypto";

/** A script that sleeps for minutes, and a way to find the id of its process, if it has one. */
export function sleeper() {
  const script = `sleep 300.${randomInt(1e9)}`;
  return { script, findSleeper: () => Number(spawnSync("pgrep", ["-fx", script]).stdout) || undefined };
}
