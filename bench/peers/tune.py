"""Cross-validates candidates with scikit-learn on one core, and prints its time and errors. usage: tune.py FOLDER

It is given what is slow to make: the features, and each fold's filter, weights and scaled numbers."""
import json, pathlib, sys, time
import numpy as np
import sklearn
from scipy import sparse
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, normalize
from sklearn.svm import LinearSVC

folder = pathlib.Path(sys.argv[1])
read = lambda name, kind: np.fromfile(folder / name, dtype=kind)
plan = json.loads((folder / 'plan.json').read_text())
features = read('features', np.int32)
presence = sparse.csr_matrix((np.ones(len(features)), features, read('rowStarts', np.int32)), shape=(len(plan['positive']), plan['featureCount']))
positive, weights, fold_of = (np.array(plan[name]) for name in ['positive', 'weights', 'foldOf'])
numbers = [read(f'numbers-{fold}', np.float32).reshape(len(positive), -1) for fold in range(fold_of.max() + 1)]
values = [read(f'values-{fold}', np.float32) for fold in range(len(numbers))]

errors = 0
start = time.process_time()
for trial in plan['trials']:
    fold, columns, numeric = trial['fold'], read(trial['columns'], np.int32), trial['numeric']
    part = lambda name: np.array([column[name] for column in numeric])

    def select(rows):
        binary = presence[rows][:, columns]
        binary.data = values[fold][columns][binary.indices].astype(float)
        scaled = (np.clip(numbers[fold][rows][:, part('place')], part('lowest'), part('highest')) - part('origin')) * part('scale')
        return sparse.hstack([normalize(binary, copy=False), sparse.csr_matrix(scaled)], format='csr')

    training, held = np.flatnonzero(fold_of != fold), np.flatnonzero(fold_of == fold)
    # LIBLINEAR's own tolerance, which is much faster than scikit-learn's default.
    pipeline = make_pipeline(FunctionTransformer(select), LinearSVC(C=trial['penalty'], dual=True, tol=0.1, random_state=0))
    pipeline.fit(training, positive[training], linearsvc__sample_weight=weights[training])
    errors += int((pipeline.predict(held) != positive[held]).sum())
print(json.dumps({'version': sklearn.__version__, 'seconds': time.process_time() - start, 'errors': errors}))
