const escaped = (text: string) => text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");

/** Finds the text in any letter case. Splitting by it keeps the matches. */
export const literally = (text: string) => new RegExp(`(${escaped(text)})`, "i");

/** Finds "adds 1", and not "adds 10". */
export const asWholeWords = (text: string) => new RegExp(`(?<![\\p{L}\\p{N}_])${escaped(text)}(?![\\p{L}\\p{N}_])`, "u");
