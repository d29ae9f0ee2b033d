"""Writes PyTorch's float32 logits for forced replies: logits.py MODEL_FOLDER CASES_JSON OUTPUT."""

import json
import sys

import torch
import transformers

folder, cases_path, output_path = sys.argv[1:]
has_encoder = transformers.AutoConfig.from_pretrained(folder).is_encoder_decoder
family = transformers.AutoModelForSeq2SeqLM if has_encoder else transformers.AutoModelForCausalLM
model = family.from_pretrained(folder, dtype=torch.float32).eval()

with open(cases_path) as cases, open(output_path, "wb") as output, torch.inference_mode():
    for case in json.load(cases):
        tokens = torch.tensor([case["tokens"] + case["reply"]])
        result = model(torch.tensor([case["source"]]), decoder_input_ids=tokens) if has_encoder else model(tokens)
        output.write(result.logits[0, len(case["tokens"]) - 1 :].numpy().tobytes())

print(json.dumps({"version": torch.__version__}))
