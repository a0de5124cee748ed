import type { LogRecord } from "./api/types";

// Past this, the lines would be taller than a browser lets an element be.
const mostLines = 500_000;

export interface LogLine {
  text: string;
  stream: string;
}

/** A run's log as lines. It changes in place, since a copy for each record would take quadratic time. */
export class Log {
  lines: LogLine[] = [];
  /** How many lines before the first were let go. */
  dropped = 0;
  /** Changes whenever the lines do. */
  revision = 0;

  add({ sequence, stream, content }: LogRecord) {
    // The run is being tried again.
    if (sequence === 0) [this.lines, this.dropped] = [[], 0];
    for (const text of content.replace(/\n$/, "").split("\n")) this.lines.push({ text, stream });
    this.dropped += this.lines.splice(0, Math.max(0, this.lines.length - mostLines)).length;
    this.revision += 1;
  }

  indexesOf(pattern: RegExp): number[] {
    const indexes: number[] = [];
    this.lines.forEach(({ text }, index) => {
      if (pattern.test(text)) indexes.push(index);
    });
    return indexes;
  }
}
