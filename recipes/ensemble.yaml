description: >-
  The pipeline of Srivastava et al., "Advancing Mental Health Risk Detection Through Transformer Ensembles", with an
  ablation that the paper lacks. It trains on long posts and tests on short ones, adding one part at a time: a single
  model, the committee, augmentation, then the cost and the decision rules. A label that the file lacks, such as
  bipolar, is left out of the scores.
inputs:
  real:
    description: a file of real posts labelled normal, depression, anxiety, suicidal and, if it has any, bipolar
  name:
    description: what the names of its datasets and classifiers start with
    default: ensemble
  single:
    description: the learner that stands alone
    default: transformer:FacebookAI/roberta-base
  members:
    description: the committee's learners; svm,embedding takes minutes where these take hours on a CPU
    default: transformer:FacebookAI/roberta-base,transformer:albert/albert-base-v2,transformer:microsoft/deberta-v3-base
  epochs:
    description: each transformer's passes over the data, if not its default
    default: ""
  augmenters:
    description: the paper's three, unless you name fewer
    default: truncate,backtranslate,emoji
  translator:
    description: the model that translates to French and back
    default: ""
  short:
    description: the length in characters up to which a post is short
    default: 280
steps:
  - import:
      file: ${real}
      name: ${name}-posts
      scheme: conditions
  - select:
      dataset: ${name}-posts
      name: ${name}-long
      longerThan: ${short}
  - select:
      dataset: ${name}-posts
      name: ${name}-short
      noLongerThan: ${short}
  - augment:
      dataset: ${name}-long
      name: ${name}-simulated
      with: ${augmenters}
      model: ${translator}
  - train:
      datasets: ${name}-long
      name: ${name}-single
      learner: ${single}
      epochs: ${epochs}
  - train:
      datasets: ${name}-long
      name: ${name}-committee
      learner: committee:${members}
      epochs: ${epochs}
  - train:
      datasets: ${name}-simulated
      name: ${name}-augmented
      learner: committee:${members}
      epochs: ${epochs}
  - train:
      datasets: ${name}-simulated
      name: ${name}-cautious
      learner: committee:${members}
      epochs: ${epochs}
      cost: 10
      safetyNet: 0.4
      lowConfidence: 0.5
  - evaluate:
      classifier: ${name}-single,${name}-committee,${name}-augmented,${name}-cautious
      dataset: ${name}-short
      name: ${name}-ablation
