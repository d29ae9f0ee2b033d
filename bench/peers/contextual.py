"""Times nlpaug's masked-word substitution. Takes a JSON file of workloads; the model's loading is not timed."""
import json
import sys
import time

import nlpaug
from nlpaug.augmenter.word import ContextualWordEmbsAug

with open(sys.argv[1], encoding="utf-8") as file:
    task = json.load(file)


def rate(texts, copies, **settings):
    augmenter = ContextualWordEmbsAug(task["model"], model_type="bert", action="substitute", device="cpu", **settings)
    augmenter.augment(texts[:2])
    # A list is its fastest way in: the texts are batched. Sorting them spares it most of the padding.
    parents = sorted(texts * copies, key=len)
    start = time.perf_counter()
    children = augmenter.augment(parents)
    return len(children) / (time.perf_counter() - start)


rates = [
    {
        "defaults": rate(work["texts"], work["copies"]),
        "matched": rate(work["texts"], work["copies"], aug_min=work["words"], aug_max=work["words"]),
    }
    for work in task["workloads"]
]
print(json.dumps({"version": nlpaug.__version__, "rates": rates}))
