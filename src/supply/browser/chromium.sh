#!/bin/bash -p
# Stands for whichever build of Chrome a test asks for.
arguments=()
for argument; do
  case $argument in
    # The old mode has left the browser.
    --headless=old) arguments+=(--headless) ;;
    --profile)
      echo "Could not find Firefox" >&2
      exit 1
      ;;
    *) arguments+=("$argument") ;;
  esac
done
# Its own sandbox needs namespaces, which ours refuses. Lookups of its own services would seem to be the
# tests' attempts at the network.
exec /proofgate/browser/system --no-sandbox \
  '--host-resolver-rules=MAP *.google.com ~NOTFOUND, MAP *.googleapis.com ~NOTFOUND, MAP *.gstatic.com ~NOTFOUND, MAP *.gvt1.com ~NOTFOUND' \
  "${arguments[@]}"
