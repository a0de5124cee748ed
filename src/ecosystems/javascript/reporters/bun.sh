#!/bin/bash -p
# Stands for `bun` in a test script, and has `bun test` write its JUnit report for us.
for ((at = 1; at <= $#; at++)); do [[ ${!at} == -* ]] || break; done
if [[ ${!at-} == test && -n ${PROOFGATE_REPORTS-} && " $* " != *" --reporter"* ]]; then
  set -- "${@:1:at}" --reporter=junit "--reporter-outfile=$PROOFGATE_REPORTS/$EPOCHREALTIME-$$.xml" "${@:at+1}"
  # Tests get the environment that they would have had.
  PATH=${PATH//"${0%/*}:"/}
  unset PROOFGATE_REPORTS PROOFGATE_WORK
fi
exec -a bun @BUN@ "$@"
