import { execFileSync } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { top } from "./proofgate.mjs";

/** Installs a package into an environment of its own, once. `skip` is a value for node:test's option of that name. */
export function pythonTool(name, requirement) {
  const environment = join(top, "build/tools", name);
  const bin = join(environment, "bin");
  const installed = join(environment, requirement);
  try {
    if (!existsSync(installed)) {
      execFileSync("python3", ["-m", "venv", environment], { stdio: "pipe" });
      execFileSync(join(bin, "pip"), ["install", "--no-compile", requirement], { stdio: "pipe" });
      writeFileSync(installed, "");
    }
    return { bin, skip: false };
  } catch (error) {
    return { bin, skip: `${name} cannot be installed: ${error.message.split("\n")[0]}` };
  }
}
