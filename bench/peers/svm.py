"""Fits scikit-learn on each task of a JSON file, and prints its answers and times. usage: svm.py svm|unigrams|embedding TASKS"""
import functools, json, sys, time
import sklearn
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline, make_union
from sklearn.preprocessing import FunctionTransformer
from sklearn.svm import LinearSVC


def svm():
    words = TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True)
    characters = TfidfVectorizer(analyzer='char_wb', ngram_range=(2, 4), sublinear_tf=True)
    return make_pipeline(make_union(words, characters), LinearSVC(C=0.5, random_state=0))


def unigrams():
    return make_pipeline(TfidfVectorizer(), LinearSVC(random_state=0))


def embedding():
    from sentence_transformers import SentenceTransformer
    encoder = SentenceTransformer('sentence-transformers/all-MiniLM-L6-v2')
    encode = functools.cache(lambda texts: encoder.encode(list(texts)))
    return make_pipeline(FunctionTransformer(lambda texts: encode(tuple(texts))), LogisticRegression(max_iter=1000))


outcomes = []
for task in json.load(open(sys.argv[2], encoding='utf-8')):
    pipeline = {'svm': svm, 'unigrams': unigrams, 'embedding': embedding}[sys.argv[1]]()
    start = time.perf_counter()
    pipeline.fit(task['texts'], task['labels'])
    fitted = time.perf_counter()
    predicted = pipeline.predict(task['testTexts']).tolist()
    outcome = {'predicted': predicted, 'fitSeconds': fitted - start, 'predictSeconds': time.perf_counter() - fitted}
    if task['scored']:
        pipeline[-1].set_params(class_weight='balanced')
        outcome['balanced'] = pipeline.fit(task['texts'], task['labels']).predict(task['testTexts']).tolist()
    outcomes.append(outcome)
print(json.dumps({'version': sklearn.__version__, 'outcomes': outcomes}))
