#!/usr/bin/env bash
# Installs the package outside the checkout, as the README says to, and uses it from the command line and from TypeScript.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

try_install() {
  mkdir "$scratch/$1" && cd "$scratch/$1"
  echo '{ "private": true, "type": "module" }' >package.json
  ONNXRUNTIME_NODE_INSTALL=skip npm install --loglevel=error "$2"

  npx understudy fetch challenge
  npx understudy export challenge --to posts.csv
  npx understudy demo --real posts.csv --count 4 --model local:HuggingFaceTB/SmolLM2-135M-Instruct | grep demo-with-starter

  # The example in the manual.
  sed -n '/^```ts$/,/^```$/{/^```/!p}' "$checkout/docs/library.md" >program.ts
  "$checkout/node_modules/.bin/tsc" --strict --skipLibCheck --module nodenext --target esnext \
    --typeRoots "$checkout/node_modules/@types" --types node program.ts
  node program.js 2>/dev/null | grep moderate
}

tarball=$(cd "$checkout" && npm pack --silent --ignore-scripts --pack-destination "$scratch")
try_install packed "$scratch/$tarball" &
packed=$!
try_install cloned "git+file://$checkout" &
cloned=$!
wait "$packed"
wait "$cloned"
