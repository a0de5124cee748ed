import { execFileSync } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { top } from "./proofgate.mjs";

/** Installs a package into an environment of its own, once, and returns the folder of its programs. */
export function pythonTool(name, requirement) {
  const environment = join(top, "build/tools", name);
  const bin = join(environment, "bin");
  const installed = join(environment, requirement);
  if (!existsSync(installed)) {
    execFileSync("python3", ["-m", "venv", environment], { stdio: "pipe" });
    execFileSync(join(bin, "pip"), ["install", "--no-compile", requirement], { stdio: "pipe" });
    writeFileSync(installed, "");
  }
  return bin;
}
