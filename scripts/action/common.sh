# shellcheck shell=bash
# What the steps of action.yml share.
set -euo pipefail

work=$RUNNER_TEMP/proofgate
# shellcheck disable=SC2034
program=$work/bin/proofgate
export PROOFGATE_HOME=$work/home
# The newest proof in the database must be this job's.
unset PROOFGATE_DATABASE

# Only for values of our own making, which have one line.
output() { echo "$1=$2" >>"$GITHUB_OUTPUT"; }

# Only for words of our own.
refuse() {
  echo "::error title=Proofgate::$1"
  printf '## ❔ INCONCLUSIVE\n\n%s\n\n**Not attested:** Proofgate could make no proof.\n' "$1" >>"$GITHUB_STEP_SUMMARY"
  exit 3
}

# Runs a command whose output may hold other people's text, in which the runner must obey no workflow command.
# One stream, since the runner reads the two in no fixed order.
as_text() {
  local token status=0
  token=$(</proc/sys/kernel/random/uuid)
  echo "::stop-commands::$token"
  "$@" 2>&1 || status=$?
  printf '\n::%s::\n' "$token"
  return "$status"
}
