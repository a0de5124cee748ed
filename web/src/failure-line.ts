// No report says where in the log a test printed its failure, so the line is found by what stands around it.
import type { Project, TestResult } from "./api/run-types";
import type { LogLine } from "./log";
import { asWholeWords, literally } from "./text/patterns";
import { nameParts, projectName } from "./text/tests";

const reach = 60;

const failureMark = /not ok|fail|error|[✖✕✘×●]/i;

/** For each line: 1 right beside a match, and less with each line further from it. The direction says where to look. */
function nearness(texts: string[], pattern: RegExp, direction: "below" | "above"): Float32Array {
  const scores = new Float32Array(texts.length);
  let distance = Infinity;
  for (let step = 0; step < texts.length; step += 1) {
    const index = direction === "above" ? step : texts.length - 1 - step;
    distance = pattern.test(texts[index] ?? "") ? 0 : distance + 1;
    scores[index] = 1 / (1 + distance / reach);
  }
  return scores;
}

/** A run of several projects says where each begins. */
function sectionOf(lines: LogLine[], project?: Project): [number, number] {
  const begins = ({ stream, text }: LogLine) => stream === "system" && text.startsWith("Project: ");
  const start = project ? lines.findIndex((line) => begins(line) && line.text === `Project: ${projectName(project)}`) : -1;
  const end = start < 0 ? -1 : lines.findIndex((line, index) => index > start && begins(line));
  return [Math.max(0, start), end < 0 ? lines.length : end];
}

/**
 * Of the lines that name the test, the one that its message follows most closely. Its file and suite tell it from a test of
 * the same name. Where no line names it, the first that has its message.
 */
export function failureLine(lines: LogLine[], test: TestResult, project?: Project): number | undefined {
  const [start, end] = sectionOf(lines, project);
  const texts = lines.slice(start, end).map(({ text }) => text);
  const { own, suites } = nameParts(test.name);
  const messages = (test.message ?? "").split("\n").map((line) => line.trim().slice(0, 200)).filter(Boolean).slice(0, 3).map(literally);
  const context = (text: string | undefined, direction: "below" | "above") => (text ? [nearness(texts, asWholeWords(text), direction)] : []);
  const clues = [
    // A summary at the end repeats the message on the name's own line.
    ...messages.map((message) => nearness(texts, message, "below").subarray(1)),
    ...context(test.file.split("/").at(-1), "below"),
    ...context(suites.at(-1), "above"),
  ];

  const name = asWholeWords(own);
  let best = { index: -1, score: -1 };
  texts.forEach((text, index) => {
    if (!name.test(text)) return;
    const score = clues.reduce((sum, clue) => sum + (clue[index] ?? 0), failureMark.test(text.replace(name, "")) ? 0.1 : 0);
    if (score > best.score) best = { index, score };
  });
  const found = best.index >= 0 ? best.index : texts.findIndex((text) => messages[0]?.test(text));
  return found < 0 ? undefined : start + found;
}
