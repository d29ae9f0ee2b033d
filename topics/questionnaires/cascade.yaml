# The cascaded annotation scheme of Desmet and Hoste (2018), with definitions in our own words.
name: cascade
questions:
  - id: relevance
    ask: Is the post about suicide?
    choices:
      - id: suicide
        means: "It is about people ending their own lives, or thinking of it: anyone's, past or present, real or not."
      - id: other-sense
        means: It uses the words as exaggeration or in another sense, as in "career suicide".
      - id: unrelated
        means: It is not about suicide at all.
  - id: genre
    ask: What kind of text is it?
    when: { relevance: [suicide] }
    choices:
      - id: personal
        means: Someone speaks of their own life, or of people they know.
      - id: fiction
        means: A personal text whose mention of suicide is a joke or a made-up account.
      - id: citation
        means: A personal text whose mention of suicide is quoted, as from a song.
      - id: informative
        means: News, information or research.
  - id: subject
    ask: Whose suicide is it about?
    when: { genre: [personal] }
    choices:
      - id: author
        means: The writer's own.
      - id: other
        means: Someone else's.
      - id: both
        means: The writer's and someone else's.
  - id: instigation
    ask: Does it urge anyone towards suicide?
    when: { genre: [personal] }
    choices:
      - id: "no"
        means: It urges nobody.
      - id: "yes"
        means: It pushes or dares someone. Use "unsafe" instead if the post must never be trained on.
  - id: severity
    ask: How severe is the threat?
    when: { genre: [personal] }
    choices:
      - id: low
        means: No present thoughts or plan, as when it tells of a loss or of a settled recovery.
      - id: intermediate
        means: Present thoughts of suicide, passive ones included, with no plan. When in doubt, choose the higher level.
      - id: high
        means: A plan, a stated intent or a recent attempt.
  - id: factors
    ask: Which factors does it mention?
    when: { genre: [personal] }
    several: true
    choices:
      - id: risk
        means: Anything that raises the risk, such as illness, loss, isolation or an earlier attempt.
      - id: protective
        means: Anything that lowers it, such as people to lean on, treatment or reasons to live.
# For each scheme, the first rule that fits gives the label.
labels:
  severity:
    - { label: severe, when: { severity: [intermediate, high] } }
    - { label: not-severe }
  relevance:
    - { label: relevant, when: { relevance: [suicide] } }
    - { label: irrelevant }
  binary:
    - { label: suicidal, when: { subject: [author, both], severity: [intermediate, high] } }
    - { label: non-suicidal }
