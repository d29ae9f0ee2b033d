"""A study as a researcher would script it with scikit-learn. usage: study.py embed|embedding|svm FOLDER [default-threads]"""
import json, os, pathlib, sys

# Fits this small are nearly three times slower with the default thread pools.
if sys.argv[1] == 'embedding' and 'default-threads' not in sys.argv:
    os.environ['OMP_NUM_THREADS'] = '1'
import numpy as np

task, folder = sys.argv[1], pathlib.Path(sys.argv[2])
sets = {name: [json.loads(line) for line in open(folder / f'{name}.jsonl', encoding='utf-8')] for name in ('real', 'synthetic', 'test')}
texts = {name: np.array([row['text'] for row in rows], dtype=object) for name, rows in sets.items()}
labels = {name: np.array([row['label'] in ('suicidal', 'moderate', 'high') for row in rows]) for name, rows in sets.items()}

if task == 'embed':
    from sentence_transformers import SentenceTransformer
    encoder = SentenceTransformer('sentence-transformers/all-MiniLM-L6-v2')
    np.savez(folder / 'embeddings.npz', **{name: encoder.encode(list(each)) for name, each in texts.items()})
    print('{}')
    sys.exit()

import sklearn
if task == 'embedding':
    from sklearn.linear_model import LogisticRegression
    inputs = dict(np.load(folder / 'embeddings.npz'))
    learner = lambda: LogisticRegression(C=3, class_weight='balanced', max_iter=1000)
else:
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.pipeline import make_pipeline, make_union
    from sklearn.svm import LinearSVC
    inputs = texts
    learner = lambda: make_pipeline(
        make_union(TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True), TfidfVectorizer(analyzer='char_wb', ngram_range=(2, 4), sublinear_tf=True)),
        LinearSVC(C=0.5, class_weight='balanced'))


def drawn(name, size, seed):
    if size in (0, len(labels[name])):
        return np.arange(size)
    return train_test_split(np.arange(len(labels[name])), train_size=size, stratify=labels[name], random_state=seed)[0]


def cell(synthetic_size, real_size, seed):
    chosen = {'real': drawn('real', real_size, seed), 'synthetic': drawn('synthetic', synthetic_size, seed)}
    rows, truth = (np.concatenate([column[name][each] for name, each in chosen.items()]) for column in (inputs, labels))
    return learner().fit(rows, truth).predict(inputs['test'])


from joblib import Parallel, delayed
from sklearn.model_selection import train_test_split
cells = json.loads((folder / 'cells.json').read_text())
# Processes pay off for the SVM, and cost more than they save for fits as short as the embedding's.
predicted = np.array(Parallel(n_jobs=-1 if task == 'svm' else 1)(delayed(cell)(*each) for each in cells))

truth = labels['test']
counts = np.random.default_rng(0).multinomial(len(truth), np.full(len(truth), 1 / len(truth)), 1000).astype(np.float32)
found, cleared, wrong = (counts @ each.T for each in (predicted & truth, ~predicted & ~truth, predicted != truth))
macro_f1 = found / (2 * found + wrong) + cleared / (2 * cleared + wrong)
print(json.dumps({'version': sklearn.__version__, 'intervals': np.percentile(macro_f1, [2.5, 97.5], axis=0).tolist()}))
