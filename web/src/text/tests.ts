import type { Project, RunFindings, TestResult } from "../api/run-types";
import { literally } from "./patterns";

/** A full name has its suites before it. */
export function nameParts(name: string): { suites: string[]; own: string } {
  const suites = name.split(" > ");
  return { own: suites.pop() ?? "", suites };
}

/** As the log and the receipt spell it. */
export const projectName = ({ kind, path }: Project) => `${kind} in ${path}`;

export const projectInWords = (name: string) => name.replace(/ in \.$/, " at the top");

const order = (left: string, right: string) => Number(left > right) - Number(left < right);

/** The failures that come with the findings, in the order of the stored results. Release 0.1.0 kept only names. */
export function firstFailures({ failures, failedTests }: RunFindings): TestResult[] {
  const known = failures.length > 0 ? failures : failedTests.map((name) => ({ name, file: "" }));
  return known.map((failure): TestResult => ({ ...failure, outcome: "failed" })).sort((left, right) => order(left.file, right.file) || order(left.name, right.name));
}

/** Each word has to be in the name, the file or the message. */
export function matcherFor(search: string): (test: TestResult) => boolean {
  const words = search.split(/\s+/).filter(Boolean).map(literally);
  return ({ name, file, message = "" }) => words.every((word) => word.test(name) || word.test(file) || word.test(message));
}
