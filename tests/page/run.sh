#!/usr/bin/env bash
# run.sh BUILD NAME: runs tests/page/NAME.ts with that build's locus.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
script=$root/node_modules/.cache/locus/$2-$$.mjs
trap 'rm -f "$script"' EXIT
esbuild "$root/tests/page/$2.ts" --bundle --platform=node --format=esm --packages=external \
  --log-level=warning --outfile="$script"
LOCUS_SOURCE_DIR=$root PATH=$(realpath "$1"):$PATH node "$script"
