description: >-
  The design of Ghanadian, Nejadgholi and Al Osman (2024): nine synthetic sets, the mix of the three zero-shot sets
  with topics, a held-out synthetic tenth, and mixes with 10, 20 and 30% of the real posts. Every mix also gets the
  real-only control that the paper lacks. The defaults are small; docs/studies.md gives the inputs for full scale.
inputs:
  real:
    description: a UMD folder, or a file of real posts with four risk levels
  name:
    description: the start of every name that the recipe makes
    default: paper
  count:
    description: posts in each set; the paper's have 395 to 646
    default: 56
  chat:
    description: the model in ChatGPT's place, for sets 1 to 5
    default: ""
  t5:
    description: the model in Flan-T5 XXL's place, for sets 6 and 7
    default: local:google/flan-t5-base
  llama:
    description: the model in Llama 2's place, for sets 8 and 9
    default: local:HuggingFaceTB/SmolLM2-360M-Instruct
  allow-remote:
    description: the training part's name, if its posts may go to a remote chat model as examples
    default: ""
  learners:
    description: the paper's are transformer:albert/albert-base-v2,transformer:distilbert/distilbert-base-uncased
    default: embedding
  epochs:
    description: passes over the data for a transformer; by default they follow its size
    default: ""
steps:
  - import: { file: "${real}", name: "${name}-source", scheme: risk }
  - split: { dataset: "${name}-source", name: "${name}-real", test: 0.2, dev: 0.1 }
  - generate:
      name: ${name}-1
      model: ${chat}
      prompt: paper
      count: ${count}
      acceptPartial: true
  - split: { dataset: "${name}-1", test: 0.1, dev: 0 }
  - generate:
      name: ${name}-2
      model: ${chat}
      prompt: paper
      count: ${count}
      acceptPartial: true
      noTopics: true
  - split: { dataset: "${name}-2", test: 0.1, dev: 0 }
  - generate:
      name: ${name}-3
      model: ${chat}
      prompt: paper
      count: ${count}
      acceptPartial: true
      shots: 2
      examples: ${name}-real-train
      allowRemote: ${allow-remote}
  - split: { dataset: "${name}-3", test: 0.1, dev: 0 }
  - generate:
      name: ${name}-4
      model: ${chat}
      prompt: paper
      count: ${count}
      acceptPartial: true
      scheme: risk
  - split: { dataset: "${name}-4", test: 0.1, dev: 0 }
  - generate:
      name: ${name}-5
      model: ${chat}
      prompt: paper
      count: ${count}
      acceptPartial: true
      scheme: risk
      shots: 2
      examples: ${name}-real-train
      allowRemote: ${allow-remote}
  - split: { dataset: "${name}-5", test: 0.1, dev: 0 }
  - generate:
      name: ${name}-6
      model: ${t5}
      prompt: paper
      count: ${count}
      acceptPartial: true
  - split: { dataset: "${name}-6", test: 0.1, dev: 0 }
  - generate:
      name: ${name}-7
      model: ${t5}
      prompt: paper
      count: ${count}
      acceptPartial: true
      noTopics: true
  - split: { dataset: "${name}-7", test: 0.1, dev: 0 }
  - generate:
      name: ${name}-8
      model: ${llama}
      prompt: paper
      count: ${count}
      acceptPartial: true
  - split: { dataset: "${name}-8", test: 0.1, dev: 0 }
  - generate:
      name: ${name}-9
      model: ${llama}
      prompt: paper
      count: ${count}
      acceptPartial: true
      noTopics: true
  - split: { dataset: "${name}-9", test: 0.1, dev: 0 }
  - merge:
      name: ${name}-mix
      datasets: ${name}-1-train,${name}-6-train,${name}-8-train
  # The paper had this tenth checked by people: `understudy review` does that.
  - merge:
      name: ${name}-synthetic-test
      datasets: ${name}-1-test,${name}-2-test,${name}-3-test,${name}-4-test,${name}-5-test,${name}-6-test,${name}-7-test,${name}-8-test,${name}-9-test
  - study:
      name: ${name}-four-level
      synthetic: ${name}-4-train,${name}-5-train
      real: ${name}-real-train
      test: ${name}-real-test
      realSizes: all
      repeats: 1
      learner: ${learners}
      syntheticSizes: all
      noAdapt: true
      noPatterns: true
      epochs: ${epochs}
      learningRate: 0.00002
      batchSize: 4
      dropout: 0.1
      window: 512
  - study:
      name: ${name}-binary
      synthetic: ${name}-1-train,${name}-2-train,${name}-3-train,${name}-6-train,${name}-7-train,${name}-8-train,${name}-9-train,${name}-mix
      real: ${name}-real-train
      test: ${name}-real-test,${name}-synthetic-test
      realSizes: all
      repeats: 1
      learner: ${learners}
      syntheticSizes: all
      noAdapt: true
      noPatterns: true
      epochs: ${epochs}
      learningRate: 0.00002
      batchSize: 4
      dropout: 0.1
      window: 512
  - study:
      name: ${name}-with-real
      synthetic: ${name}-1-train
      real: ${name}-real-train
      test: ${name}-real-test,${name}-synthetic-test
      realSizes: 10%,20%,30%,all
      repeats: 3
      learner: ${learners}
      syntheticSizes: all
      noAdapt: true
      noPatterns: true
      epochs: ${epochs}
      learningRate: 0.00002
      batchSize: 4
      dropout: 0.1
      window: 512
