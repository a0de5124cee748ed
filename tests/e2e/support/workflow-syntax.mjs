// The parts of GitHub's expressions, workflow commands and output files that a composite action can meet.
import assert from "node:assert/strict";

/** The value of an expression. `context` holds the contexts, and the status functions. */
export function evaluate(expression, context) {
  const tokens = expression.match(/'(?:[^']|'')*'|[=!]=|&&|\|\||[\w.-]+(?:\(\))?|\S/g);
  const take = (token) => tokens[0] === token && tokens.shift();
  const same = (left, right) => String(left ?? "").toLowerCase() === String(right ?? "").toLowerCase();
  const operand = () => {
    if (take("!")) return !operand();
    const token = tokens.shift();
    if (token.startsWith("'")) return token.slice(1, -1).replaceAll("''", "'");
    if (token.endsWith("()")) return context[token.slice(0, -2)]();
    assert.ok(token.split(".")[0] in context, `${token} is no context here`);
    return token.split(".").reduce((value, name) => value?.[name], context);
  };
  const chain = (next, operators) => () => {
    let value = next();
    while (tokens[0] in operators) value = operators[tokens.shift()](value, next());
    return value;
  };
  const comparison = chain(operand, { "==": same, "!=": (left, right) => !same(left, right) });
  const value = chain(chain(comparison, { "&&": (left, right) => left && right }), { "||": (left, right) => left || right })();
  assert.deepEqual(tokens, [], expression);
  return value;
}

export const expand = (text, context) => String(text).replace(/\$\{\{(.*?)\}\}/g, (_, expression) => evaluate(expression, context) ?? "");

export const expandAll = (mapping, context) => Object.fromEntries(Object.entries(mapping ?? {}).map(([name, text]) => [name, expand(text, context)]));

/** A step's `if`. Without a status function, it also needs the steps before to have succeeded. */
export function holds(condition = "success()", context) {
  const expression = condition.replace(/^\$\{\{(.*)\}\}$/, "$1");
  return Boolean((/\w\(\)/.test(expression) || context.success()) && evaluate(expression, context));
}

const commandNames = ["add-mask", "add-matcher", "add-path", "debug", "echo", "endgroup", "error", "group", "notice", "remove-matcher", "save-state", "set-env", "set-output", "stop-commands", "warning"];
const unescaped = (text, codes) => text.replace(new RegExp(`%(${codes})`, "g"), decodeURIComponent);

/** The commands that the runner obeys in one stream of a step: `::name` at a line's start, and `##[name` anywhere. */
export function workflowCommands(stream) {
  const commands = [];
  let stopToken;
  for (const line of stream.split(/\r\n|\r|\n/)) {
    const known = stopToken ? [stopToken] : commandNames;
    const found = [/^\s*::(\S+?)(?: (.*?))?::(.*)$/s, /##\[([^\s\]]+)(?: (.*?))?\](.*)$/s].map((form) => line.match(form)).find((match) => known.includes(match?.[1].toLowerCase()));
    if (!found) continue;
    const [, name, properties = "", message] = found;
    if (stopToken || name === "stop-commands") {
      stopToken = stopToken ? undefined : message;
    } else {
      const pairs = properties.split(",").filter(Boolean).map((pair) => pair.match(/^(.*?)=(.*)$/s).slice(1));
      commands.push({ name, ...Object.fromEntries(pairs.map(([key, value]) => [key, unescaped(value, "0D|0A|3A|2C|25")])), message: unescaped(message, "0D|0A|25") });
    }
  }
  assert.equal(stopToken, undefined, "workflow commands were left stopped");
  return commands;
}

/** The values in a GITHUB_OUTPUT file. The form with a delimiter is refused, since the action has no use for it. */
export function readOutputs(text) {
  const lines = text.split("\n").filter(Boolean);
  return Object.fromEntries(lines.map((line) => (line.match(/^([\w-]+)=(.*)$/) ?? assert.fail(`not an output: ${line}`)).slice(1)));
}
