description: Write posts for all fourteen factors, train on synthetic text alone, and score on real posts.
inputs:
  real:
    description: a labelled dataset to score on
  model:
    description: the model that writes the posts
    default: ""
  count:
    description: posts to write
    default: 112
  name:
    description: the start of every name that the recipe makes
    default: demo
steps:
  - generate:
      name: ${name}-posts
      model: ${model}
      count: ${count}
  - augment:
      dataset: ${name}-posts
      name: ${name}-augmented
      with: [truncate, emoji]
  - filter:
      dataset: ${name}-augmented
      name: ${name}-filtered
  - fetch:
      source: starter
  - train:
      datasets: ${name}-filtered
      name: ${name}-fresh
  - train:
      datasets: ["${name}-filtered", starter]
      name: ${name}-with-starter
  - evaluate:
      classifier: ${name}-fresh,${name}-with-starter
      dataset: ${real}
      name: ${name}-on-${real}
