import { chmodSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

const root = mkdtempSync(join(tmpdir(), "proofgate-e2e-"));
chmodSync(root, 0o755);
process.on("exit", () => rmSync(root, { recursive: true, force: true }));

/** A new empty folder that is removed when the test process ends. */
export function scratchFolder(name = "folder") {
  const parent = mkdtempSync(join(root, "s"));
  chmodSync(parent, 0o755);
  mkdirSync(join(parent, name));
  return join(parent, name);
}

/** Marks a value for writeFiles as a symbolic link. */
export const link = (target) => ({ [link.symbol]: target });
link.symbol = Symbol("link");

/** Values are text, bytes, link(...), or anything else as JSON. Text that starts with "#!" is executable. */
export function writeFiles(folder, files) {
  for (const [path, value] of Object.entries(files)) {
    const file = join(folder, path);
    mkdirSync(dirname(file), { recursive: true });
    rmSync(file, { force: true });
    if (value[link.symbol]) {
      symlinkSync(value[link.symbol], file);
    } else {
      const content = typeof value === "string" || Buffer.isBuffer(value) ? value : JSON.stringify(value, null, 2);
      writeFileSync(file, content, { mode: String(content).startsWith("#!") ? 0o755 : 0o644 });
    }
  }
  return folder;
}
