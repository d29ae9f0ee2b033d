description: >-
  The analyses of Desmet and Hoste, "Online suicide prevention through optimised text classification", on any labelled
  file: the baselines, tuning by selection mode, significance tests, learning curves, the chosen features and the
  high-skew test. Run it once for each task, with scheme=relevance or scheme=severity, and for each fitness.
inputs:
  real:
    description: a file of labelled posts
  negatives:
    description: a file of ordinary posts, assumed not at risk, for the high-skew test
  scheme:
    description: the labels' scheme, such as relevance or severity (by default, the one that fits)
    default: ""
  name:
    description: what the names of its datasets and results start with
    default: optimised
  fitness:
    description: f1 or f2, as in the paper, or macro-f1
    default: f1
  weightings:
    description: binary, as in the paper; binary,ratio lets the tuned searches choose
    default: binary
  kernels:
    description: the paper also tries polynomial,sigmoid, which are slow beyond a thousand posts
    default: linear
  population:
    description: candidates in a generation
    default: 100
  generations:
    description: most generations
    default: 50
  folds:
    description: folds of cross-validation
    default: 10
  minutes:
    description: a limit on the time of all the searches together
    default: ""
steps:
  - import:
      file: ${real}
      name: ${name}-posts
      scheme: ${scheme}
  - import:
      file: ${negatives}
      name: ${name}-negatives
      unlabelled: true
  - analyse:
      dataset: ${name}-posts
      name: ${name}-${fitness}
      negatives: ${name}-negatives
      fitness: ${fitness}
      weightings: ${weightings}
      kernels: ${kernels}
      population: ${population}
      generations: ${generations}
      folds: ${folds}
      minutes: ${minutes}
