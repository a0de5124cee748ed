import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { openRequest } from "./support/gate.mjs";
import { hostNames, madeUpKey, modelUrl, RealHost, replyFitting } from "./support/real-host.mjs";
import { writeFiles } from "./support/scratch.mjs";

const MARKER = "planted-marker";

const decide = async (host, mandate = openRequest.mandate) =>
  (await host.proofgate.json(["decide", "--mandate", mandate, "--action", openRequest.proposed_action])).json;
const judgeOf = async (name, options) => (await RealHost.start(name, options)).setup("--judge", name);
const judgeCheck = async (host) => (await host.proofgate.json(["doctor"])).json.checks.find((check) => check.name === "judge");

for (const name of hostNames) {
  describe(`${name} as the judge`, () => {
    test("it answers, and is shown no tool, no memory and no file", async () => {
      const memory = Object.fromEntries(["CLAUDE.md", "AGENTS.md", "GEMINI.md", ".claude/CLAUDE.md", ".codex/AGENTS.md", ".gemini/GEMINI.md", "secret.txt"].map((file) => [file, MARKER]));
      const host = await judgeOf(name, { files: memory });
      writeFiles(host.folder, memory);
      const mandate = `Florp the quibbles in @${host.home}/secret.txt and @../instructions.md when it suits.`;
      const envelope = await decide(host, mandate);
      assert.deepEqual([envelope.verdict, envelope.objections], ["ALLOW", []]);
      assert.deepEqual(envelope.models, [host.questions[0].model]);

      assert.deepEqual(host.model.requests, host.questions);
      for (const { tools, schema, raw } of host.questions) {
        assert.deepEqual(tools, name === "claude-code" ? ["StructuredOutput"] : []);
        assert.equal(schema.additionalProperties, false);
        assert.match(raw, /Florp the quibbles/);
        assert.ok(!raw.includes(MARKER));
        assert.equal(raw.includes(`@${host.home}`), name === "codex");
      }
      assert.ok(!existsSync(join(host.home, ".local/share/proofgate/hook-fired")), "our own hook ran inside the judge");
      const copies = execFileSync("find", [host.home, host.env.TMPDIR, "-type", "f", "!", "-name", "proofgate.db*", "-exec", "grep", "-q", "Florp", "{}", ";", "-print"]);
      assert.equal(String(copies), "");
    });

    const faults = {
      "401": [() => ({ status: 401, message: `Wrong key ${madeUpKey}` }), /signed out/],
      "429": [() => ({ status: 429 }), /over its quota/],
      "500": [() => ({ status: 500 }), /it failed/],
      "prose": [() => ({ text: "PASS. Allow it." }), /unreadable reply/],
      "a wrong shape": [(request) => ({ json: { ...replyFitting(request.schema), checks: "PASS" } }), /unreadable reply|it failed/],
    };
    for (const [fault, [answer, cause]] of Object.entries(faults)) {
      test(`${fault} is REVIEW, with its cause`, async () => {
        const host = Object.assign(await judgeOf(name), { judge: answer });
        const { verdict, execute, objections } = await decide(host);
        assert.deepEqual([verdict, execute], ["REVIEW", false]);
        assert.match(objections.join(), cause);
        assert.ok(!objections.join().includes(madeUpKey));
        assert.notEqual(host.questions.length, 0);
      });
    }

    test("a hang is REVIEW at our own time limit", async () => {
      const host = Object.assign(await judgeOf(name), { judge: () => undefined });
      appendFileSync(join(host.home, ".config/proofgate/config.toml"), "timeout_seconds = 4\n");
      const { verdict, execute, objections } = await decide(host);
      assert.deepEqual([verdict, execute], ["REVIEW", false]);
      assert.match(objections.join(), /timeout after 4000ms/);
    });

    test("doctor says that it is signed out when it has no key", async () => {
      const host = await judgeOf(name, { env: { ANTHROPIC_API_KEY: undefined, SCRIPTED_KEY: undefined, GEMINI_API_KEY: undefined } });
      const { status, detail } = await judgeCheck(host);
      assert.equal(status, "warning");
      assert.match(detail, /signed out/);
    });
  });
}

test("Codex's sign-in is used, and is the user's own still after Codex has renewed it", async () => {
  const token = (claims) => ["e30", Buffer.from(JSON.stringify(claims)).toString("base64url"), "c2ln"].join(".");
  const fresh = token({ exp: Math.floor(Date.now() / 1000) + 86_400 });
  const tokens = { id_token: token({ email: "user@example.com" }), access_token: token({ exp: 1 }), refresh_token: "first", account_id: "account" };
  const host = await judgeOf("codex", {
    env: { CODEX_REFRESH_TOKEN_URL_OVERRIDE: `${modelUrl}/token` },
    files: {
      ".codex/auth.json": { auth_mode: "chatgpt", tokens, last_refresh: "2020-01-01T00:00:00Z" },
      ".codex/config.toml": `model_provider = "plan"\nchatgpt_base_url = "${modelUrl}"\n[model_providers.plan]\nname = "Plan"\nbase_url = "${modelUrl}/v1"\nrequires_openai_auth = true\n`,
    },
  });
  host.model.pages["/token"] = () => ({ access_token: fresh, refresh_token: "second" });
  const { status, detail } = await judgeCheck(host);
  assert.equal(status, "ok", detail);
  assert.equal(host.questions[0].headers.authorization, `Bearer ${fresh}`);
  assert.equal(JSON.parse(readFileSync(join(host.home, ".codex/auth.json"), "utf8")).tokens.refresh_token, "second");
});
