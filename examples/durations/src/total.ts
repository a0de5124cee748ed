import ms, { type StringValue } from "ms";

/** Adds up durations such as "1h 30m", in milliseconds. */
export function total(text: string): number {
  const parts = text.split(/\s+/).filter(Boolean);
  return parts.reduce((sum, part) => {
    const value: number | undefined = ms(part as StringValue);
    if (value === undefined) throw new RangeError(`"${part}" is no duration`);
    return sum + value;
  }, 0);
}
