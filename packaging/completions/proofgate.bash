# shellcheck shell=bash
# The program itself says what can follow. Where it has nothing to say, file names are offered.
_proofgate() {
  mapfile -t COMPREPLY < <(proofgate complete -- "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null | cut -f 1)
}
complete -o default -F _proofgate proofgate
