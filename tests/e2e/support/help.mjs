/** What --help lists for each command that runs: its words, its flags. `run` gives the binary's output for arguments. */
export function commandsOf(run, words = []) {
  const [options, list = ""] = run([...words, "--help"]).split("Subcommands:");
  const names = list.match(/(?<=^ {2})[a-z][\w-]*/gm);
  if (names) return names.flatMap((name) => commandsOf(run, [...words, name]));
  return [{ words, flags: options.match(/(?<=^ {2}(?:-\w,)?)--[\w-]+/gm) }];
}
