#!/bin/sh
# Stands in for `go` in test scripts, so that `go test` tells its results as JSON. Only where it prints straight into
# the log, which is the first process's output: a script that reads what it prints gets what it always did.

go=/proofgate/go/bin/go
if [ "$1" = -C ] && [ "$3" = test ]; then
  cd -- "$2" && shift 2 || exit
fi
[ "$1" = test ] || exec "$go" "$@"
shift
# Go wants this option first.
case $1 in
  -C) cd -- "$2" && shift 2 || exit ;;
  -C=*) cd -- "${1#-C=}" && shift || exit ;;
esac
# shellcheck disable=SC3013 # every sh of Linux has -ef
leads_to() { [ "/proc/$$/fd/$1" -ef "/proc/1/fd/$2" ]; }
# The option also moves the compiler's messages to standard output.
if leads_to 1 1 && { leads_to 2 2 || leads_to 2 1; }; then set -- -json "$@"; fi
exec "$go" test -count=1 "$@"
