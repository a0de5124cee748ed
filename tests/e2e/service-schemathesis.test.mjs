import assert from "node:assert/strict";
import { execFile, execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Proofgate, top } from "./support/proofgate.mjs";
import { scratchFolder } from "./support/scratch.mjs";
import { Service } from "./support/service.mjs";

const environment = join(top, "build/tools/schemathesis");
const program = join(environment, "bin/schemathesis");

/** Gives the reason to skip, if it cannot be had. */
function install() {
  if (existsSync(program)) return false;
  try {
    execFileSync("python3", ["-m", "venv", environment], { stdio: "pipe" });
    execFileSync(join(environment, "bin/pip"), ["install", "--no-compile", "schemathesis==4.32.5"], { stdio: "pipe" });
    return false;
  } catch (error) {
    return `Schemathesis cannot be installed: ${error.message.split("\n")[0]}`;
  }
}

test("Schemathesis finds no server error, and no answer outside the OpenAPI document", { skip: install() }, async (context) => {
  const service = await Service.start(new Proofgate(), ["--queue", "1000"]);
  context.after(() => service.stop());
  const options = {
    "--checks": "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance",
    "--phases": process.env.SCHEMATHESIS_PHASES ?? "fuzzing",
    "--max-examples": process.env.SCHEMATHESIS_EXAMPLES ?? "10",
    "--seed": "1",
    "--suppress-health-check": "all",
  };
  const [failure, report] = await new Promise((done) => {
    execFile(program, ["run", `${service.url}/openapi.json`, ...Object.entries(options).flat()], { cwd: scratchFolder() }, (...result) => done(result));
  });
  assert.equal(failure, null, report);
  assert.doesNotMatch((await service.get("/metrics")).text, /status="5/);
  context.diagnostic(report.match(/\d+ generated.*/)[0]);
});
