"""Times nlpaug's masked-word substitution. Takes a JSON file of workloads; the model's loading is not timed."""
import json
import sys
import time

import nlpaug
from nlpaug.augmenter.word import ContextualWordEmbsAug

with open(sys.argv[1], encoding="utf-8") as file:
    task = json.load(file)


def rate(work):
    # It changes as many words as we do, which is fewer than its default, and so faster.
    augmenter = ContextualWordEmbsAug(
        task["model"],
        model_type="bert",
        action="substitute",
        aug_min=work["words"],
        aug_max=work["words"],
        batch_size=work["batch"],
    )
    augmenter.augment(work["texts"][:2])
    # Sorting spares it most of the padding.
    parents = sorted(work["texts"] * work["copies"], key=len)
    start = time.perf_counter()
    children = augmenter.augment(parents)
    return len(children) / (time.perf_counter() - start)


print(json.dumps({"version": nlpaug.__version__, "rates": [rate(work) for work in task["workloads"]]}))
