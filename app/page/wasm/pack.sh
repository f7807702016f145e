#!/usr/bin/env bash
# pack.sh ROOT: joins the module in the current folder and the worker into packed.js.
set -euo pipefail
{
  printf 'var packedLab = "%s";\n' "$(gzip -9nc locus-lab.wasm | base64 -w0)"
  cat locus-lab.js
  printf '\n/* fflate:\n%s\n*/\n' "$(<"$1/node_modules/fflate/LICENSE")"
  printf '/* Mediabunny, unchanged; its source is at https://www.npmjs.com/package/mediabunny:\n%s\n*/\n' \
    "$(<"$1/node_modules/mediabunny/LICENSE")"
  esbuild "$1/app/page/worker/main.ts" --bundle --minify --target=es2020 --log-level=warning
} >packed.js
