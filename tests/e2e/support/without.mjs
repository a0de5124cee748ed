import { binary } from "./proofgate.mjs";

/** For `command`: the binary on a machine where these programs are not installed. */
export function without(...programs) {
  const hide = programs.map((program) => `mount --bind /dev/null ${program}`).join(" && ");
  const [user, drop] = process.getuid() === 0 ? [[], ""] : [["--map-current-user", "--keep-caps"], "setpriv --ambient-caps=-all"];
  return ["unshare", "--mount", ...user, "sh", "-c", `${hide} && exec ${drop} "$@"`, "sh", binary];
}
