#!/bin/sh
# Each release of Playwright wants builds of its own, by their numbers. They all count as installed, so that
# `playwright install` has nothing to download, and those of Chromium lead to ours.
mkdir -p "$PLAYWRIGHT_BROWSERS_PATH" && cd "$PLAYWRIGHT_BROWSERS_PATH" || exit
find /work /layer -path '*playwright*/browsers.json' -exec cat {} + 2>/dev/null |
  sed -nE 's/^ *"(name|revision)": *"([a-z0-9-]+)".*/\2/p' | tr - _ | paste -d - - - | sort -u |
  while read -r build; do
    case $build in
      chromium*) ln -sfn /proofgate/browser/build "$build" ;;
      *) ln -sfn /proofgate/browser/absent "$build" ;;
    esac
  done
