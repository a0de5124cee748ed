import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { scratchFolder, writeFiles } from "./scratch.mjs";

export const manifest = (name, more = "") => `[package]\nname = "${name}"\nversion = "0.1.0"\nedition = "2021"\n${more}`;

export const rustLibrary = (body) => `/// \`\`\`
/// assert_eq!(calc::sum(1, 1), "2");
/// \`\`\`
pub fn sum(a: i32, b: i32) -> String {
    itoa::Buffer::new().format(${body}).to_owned()
}

#[cfg(test)]
mod tests {
    #[test]
    fn negatives() {
        assert_eq!(super::sum(-1, 2), "1");
    }
}
`;

/** A crate with one real dependency and no lockfile. Of its three tests, the inline `tests::negatives` may fail. */
export function rustProject({ passes = true } = {}) {
  return {
    "Cargo.toml": manifest("calc", '\n[dependencies]\nitoa = "1"\n'),
    "src/lib.rs": rustLibrary(passes ? "a + b" : "a.abs() + b"),
    "tests/positives.rs": '#[test]\nfn positives() {\n    assert_eq!(calc::sum(1, 2), "3");\n}\n',
  };
}

/** Runs the machine's own Cargo on these files, and returns their folder. */
export async function cargo(files, args, env = {}) {
  const cwd = writeFiles(scratchFolder("crate"), files);
  await promisify(execFile)("cargo", args, { cwd, env: { ...process.env, ...env } });
  return cwd;
}

/** The files, and the lockfile that Cargo writes for them. */
export async function withCargoLock(files, env) {
  return { ...files, "Cargo.lock": readFileSync(join(await cargo(files, ["generate-lockfile"], env), "Cargo.lock"), "utf8") };
}
