// A real llama-server with a real model, far too small to be a judge: this tests the wire, not the judgement.
import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, renameSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gate, openRequest } from "./support/gate.mjs";
import { eventually, top } from "./support/proofgate.mjs";
import { scratchFolder } from "./support/scratch.mjs";

const MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct";
const KEY = "llama-test-key";
const tools = join(top, "build/tools");
const program = join(tools, "llama/bin/llama-server");
const weights = join(tools, "SmolLM2-135M-Instruct.gguf");
const run = (command, ...args) => execFileSync(command, args, { stdio: "pipe", timeout: 120_000 });

/** Gives the reason to skip, where the machine has no way to the program or the model. */
function install() {
  mkdirSync(tools, { recursive: true });
  const folder = scratchFolder("model");
  if (!existsSync(program)) {
    if (spawnSync("micromamba", ["--version"]).error) return "llama.cpp needs micromamba, which is not in PATH";
    run("micromamba", "create", "-yq", "-p", join(tools, "llama"), "-c", "conda-forge", "llama.cpp=*=cpu*");
  }
  if (existsSync(weights)) return false;
  try {
    for (const file of ["config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors"]) {
      run("curl", "-fsSL", "-o", join(folder, file), `${process.env.HF_ENDPOINT ?? "https://huggingface.co"}/${MODEL}/resolve/main/${file}`);
    }
  } catch (error) {
    return `the model hub does not serve ${MODEL}: ${error.message.split("\n")[0]}`;
  }
  run(process.execPath, join(top, "scripts/safetensors-to-gguf.mjs"), folder, join(folder, "full.gguf"));
  run(join(tools, "llama/bin/llama-quantize"), join(folder, "full.gguf"), `${weights}.part`, "Q8_0");
  renameSync(`${weights}.part`, weights);
  return false;
}

test("llama-server answers within the schema, and its errors fail closed", { skip: install() }, async (t) => {
  const options = ["--alias", "smol", "--port", "0", "--api-key", KEY, "--ctx-size", "2048", "--parallel", "1", "--threads", "1"];
  // Left to itself, so small a model repeats itself until the context is full.
  const server = spawn(program, ["--model", weights, ...options, "--dry-multiplier", "1"]);
  t.after(() => server.kill("SIGKILL"));
  let log = "";
  for (const stream of [server.stdout, server.stderr]) stream.on("data", (text) => (log += text));
  const url = await eventually(() => {
    assert.equal(server.exitCode, null, log);
    return log.match(/listening on (http:\S+)/)?.[1];
  }, "llama-server");

  const decide = (request, { key = KEY, settings = "" } = {}) => {
    const config = `[[judges]]\nurl = "${url}"\nmodel = "any"\nkey_variable = "KEY"\ntimeout_seconds = 240\n${settings}`;
    return gate({ config, env: { KEY: key } }).decide(request);
  };
  const answered = await decide({ ...openRequest, reasoning: " " });
  assert.deepEqual(answered.models, ["smol"], answered.printed);

  for (const [envelope, message] of [
    [await decide(openRequest, { key: "another-key" }), /HTTP 401/],
    [await decide({ ...openRequest, context: "quibble ".repeat(3000) }), /HTTP 400.*context/],
    [await decide(openRequest, { settings: "max_tokens = 16" }), /not finished \(finish_reason: length\)/],
  ]) {
    assert.equal(envelope.verdict, "REVIEW");
    assert.match(envelope.objections[0], message);
  }
});
