description: >-
  Table 4 of Gerani et al., on the bundled news sentences, which are split by article. They are model-written and
  model-labelled, and not real news, so the scores do not compare with the paper's.

inputs:
  learner:
    description: the learner; the paper's is transformer:google-bert/bert-base-uncased
    default: embedding
  epochs:
    description: a transformer's passes over each augmented set, if not its default
    default: ""
  name:
    description: the start of the classifiers' names; give each learner its own
    default: method

steps:
  - fetch: { source: news-train }
  - fetch: { source: news-test }

  # As in the paper, only positive sentences are augmented.
  - augment: { dataset: news-train, name: news-contextual, with: contextual, copies: 10, labels: method, filter: none }
  - filter: { dataset: news-contextual, name: news-contextual-filtered, children: positive }
  - augment: { dataset: news-train, name: news-rule, with: rule, copies: 10, labels: method, filter: none }
  - merge: { datasets: [news-contextual-filtered, news-rule], name: news-both }

  # The classifiers do without pattern matches as a feature, since the table compares them with the patterns.
  - train:
      datasets: news-train
      name: ${name}-alone
      learner: ${learner}
      noPatterns: true
  - train:
      datasets: news-contextual
      name: ${name}-contextual
      learner: ${learner}
      epochs: ${epochs}
      noPatterns: true
  - train:
      datasets: news-contextual-filtered
      name: ${name}-contextual-filtered
      learner: ${learner}
      epochs: ${epochs}
      noPatterns: true
  - train:
      datasets: news-rule
      name: ${name}-rule
      learner: ${learner}
      epochs: ${epochs}
      noPatterns: true
  - train:
      datasets: news-both
      name: ${name}-both
      learner: ${learner}
      epochs: ${epochs}
      noPatterns: true

  - evaluate:
      classifier: dictionary-v1,dictionary-v2,patterns,${name}-alone,${name}-contextual,${name}-contextual-filtered,${name}-rule,${name}-both
      dataset: news-test
      name: ${name}-table
