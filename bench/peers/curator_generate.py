"""Sends one prompt a row through Curator to the benchmark's loopback server. Nothing else is contacted."""
import importlib.metadata
import importlib.util
import json
import os
import pathlib
import sys

job = json.loads(sys.argv[1])
litellm_folder = pathlib.Path(importlib.util.find_spec("litellm").origin).parent
os.environ.update(
    TELEMETRY_ENABLED="false",
    CURATOR_VIEWER="0",
    CURATOR_DISABLE_RICH_DISPLAY="1",
    CURATOR_CACHE_DIR=os.path.join(job["scratch"], "curator"),
    HF_HUB_OFFLINE="1",
    LITELLM_LOCAL_MODEL_COST_MAP="True",
    TIKTOKEN_CACHE_DIR=str(litellm_folder / "litellm_core_utils" / "tokenizers"),
    OPENAI_API_KEY="none",
)

from bespokelabs import curator  # noqa: E402 (it reads the environment as it loads)


class Writer(curator.LLM):
    def prompt(self, row):
        *earlier, last = job["messages"]
        return [*earlier, {"role": "user", "content": f"{last['content']} ({row['number']})"}]

    def parse(self, row, response):
        return {"number": row["number"], "text": response}


writer = Writer(
    model_name=job["model"],
    backend="openai",
    backend_params={
        "base_url": job["url"],
        "max_concurrent_requests": job["atOnce"],
        "max_requests_per_minute": 10**9,
        "max_tokens_per_minute": 10**12,
    },
)
rows = writer([{"number": number} for number in range(job["requests"])]).dataset
print(json.dumps({"version": importlib.metadata.version("bespokelabs-curator"), "rows": len(rows)}))
