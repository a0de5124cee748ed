#!/bin/sh
# Fills the build cache with what the package in this folder imports. That package has no tests, so `go test` compiles
# and vets as it will for the real ones, and runs nothing. The arguments are build flags.

if [ -d /proofgate/go-compiled ] && [ ! -d "$GOCACHE" ]; then
  cp -R --reflink=auto /proofgate/go-compiled/go-build "$GOCACHE" || exit
fi
# Every test program has this package, and no other may import it.
[ -d /proofgate/go-compiled ] || go build "$@" testing/internal/testdeps . || exit
# What does not compile here fails again in the run, where it is the commit's to answer for.
go test "$@" .
# Go touches each entry that it uses and that is over an hour old, and an overlay would copy it for that.
find "$GOCACHE" -type f -exec touch -d 2100-01-01 {} +
