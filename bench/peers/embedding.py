"""Times sentence-transformers on lists of texts: embedding.py MODEL SETS.json"""

import json
import sys
import time

import sentence_transformers

model = sentence_transformers.SentenceTransformer(sys.argv[1], device="cpu")
with open(sys.argv[2], encoding="utf-8") as file:
    sets = json.load(file)

results = []
for texts in sets:
    model.encode(texts[:32])
    start = time.perf_counter()
    vectors = model.encode(texts, normalize_embeddings=True)
    results.append({"seconds": time.perf_counter() - start, "vectors": vectors.tolist()})
print(json.dumps({"version": sentence_transformers.__version__, "results": results}))
