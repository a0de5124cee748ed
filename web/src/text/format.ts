export const count = (value: number) => value.toLocaleString("en");

export const plural = (value: number, noun: string) => `${count(value)} ${noun}${value === 1 ? "" : "s"}`;

export function duration(milliseconds: number): string {
  if (milliseconds < 1000) return `${Math.max(0, Math.round(milliseconds))} ms`;
  if (milliseconds < 59_950) return `${(milliseconds / 1000).toFixed(1)} s`;
  const seconds = Math.round(milliseconds / 1000);
  return `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

export const dateAndTime = (time: string) => new Date(time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "long" });

export function ago(time: string): string {
  const minutes = Math.floor((Date.now() - Date.parse(time)) / 60_000);
  if (minutes < 1) return "just now";
  if (minutes < 60) return `${minutes} min ago`;
  if (minutes < 24 * 60) return `${Math.floor(minutes / 60)} h ago`;
  return new Date(time).toLocaleDateString("en-GB", { dateStyle: "medium" });
}

const github = "https://github.com/";

export const isOnGitHub = (repositoryUrl: string) => repositoryUrl.startsWith(github);

export const repositoryName = (repositoryUrl: string) => repositoryUrl.replace(github, "");

export const shortCommit = (commit: string) => commit.slice(0, 7);

export const capitalized = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

// Any other first word may be the name of a file, a package or a program, whose letter case counts.
const startsWithPlainWord = /^(?:the|this|that|there|an|it|its|no|not|only) /;

/** The server's messages are often clauses. */
export const sentence = (text: string) => text.replace(startsWithPlainWord, capitalized) + (/[.!?]$/.test(text) ? "" : ".");

/** NO_TESTS_RAN becomes "No tests ran". */
export const codeInWords = (code: string) => capitalized(code.toLowerCase().replace(/[_-]/g, " "));
