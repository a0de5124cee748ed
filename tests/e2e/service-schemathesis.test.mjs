import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { Proofgate } from "./support/proofgate.mjs";
import { pythonTool } from "./support/python.mjs";
import { scratchFolder } from "./support/scratch.mjs";
import { Service } from "./support/service.mjs";

const bin = pythonTool("schemathesis", "schemathesis==4.32.5");
const program = join(bin, "schemathesis");

test("Schemathesis finds no server error, and no answer outside the OpenAPI document", async (context) => {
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
