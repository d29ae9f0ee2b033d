# Source this from the repository's root, after the build. It starts a real Ollama server on a free loopback port with
# SmolLM2-135M imported, exports what the provider tests look for, and stops the server when the shell exits.
ollama_home="$PWD/.cache/ollama"
ollama="$ollama_home/env/bin/ollama"
mkdir -p "$ollama_home"
[ -x "$ollama" ] || micromamba create -y -q -p "$ollama_home/env" -c conda-forge 'ollama=0.24.0=cpu*'

ollama_port=$(node -e 'const s = net.createServer().listen(0, "127.0.0.1", () => { process.stdout.write(`${s.address().port}`); s.close(); })')
export UNDERSTUDY_TEST_OLLAMA="http://127.0.0.1:$ollama_port"
export UNDERSTUDY_TEST_OLLAMA_MODEL=smollm2-135m
ollama_settings=(HOME="$ollama_home" OLLAMA_HOST="$UNDERSTUDY_TEST_OLLAMA" OLLAMA_MODELS="$ollama_home/models")

env "${ollama_settings[@]}" "$ollama" serve >"$ollama_home/log" 2>&1 &
ollama_pid=$!
trap 'kill "$ollama_pid" 2>/dev/null' EXIT
for _ in $(seq 100); do
  env "${ollama_settings[@]}" "$ollama" list >/dev/null 2>&1 && break
  sleep 0.2
done

if ! env "${ollama_settings[@]}" "$ollama" show "$UNDERSTUDY_TEST_OLLAMA_MODEL" >/dev/null 2>&1; then
  ollama_source=$(node --input-type=module -e '
    import { unwatched } from "./dist/base/work.js";
    import { fetchModel } from "./dist/neural/hub.js";
    console.log((await fetchModel("HuggingFaceTB/SmolLM2-135M-Instruct", ["llama"], unwatched)).folder);')
  # Ollama refuses the links that the hub's cache is made of.
  rm -rf "$ollama_home/source"
  cp -RL "$ollama_source" "$ollama_home/source"
  cat >"$ollama_home/source/Modelfile" <<'MODELFILE'
FROM .
TEMPLATE """{{ range .Messages }}<|im_start|>{{ .Role }}
{{ .Content }}<|im_end|>
{{ end }}<|im_start|>assistant
"""
PARAMETER stop <|im_end|>
MODELFILE
  env "${ollama_settings[@]}" "$ollama" create "$UNDERSTUDY_TEST_OLLAMA_MODEL" -f "$ollama_home/source/Modelfile" 2>"$ollama_home/import-log" ||
    { cat "$ollama_home/import-log" >&2; false; }
  rm -rf "$ollama_home/source"
fi
