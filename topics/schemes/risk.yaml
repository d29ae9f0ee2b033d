name: risk
description: The writer's risk of suicide, in four levels.
labels:
  - name: none
    aliases: [a, no risk, "0", supportive]
    definition: >-
      No sign that the writer is at risk. Everyday talk and ordinary setbacks belong here, as do figures of speech,
      fiction, and support for or worry about someone else.
  - name: low
    aliases: [b, low risk, "1", indicator]
    definition: >-
      The writer is in real distress or has risk factors, but shows no current wish to die. Self-harm with no intent to
      die belongs here, as do past thoughts or attempts told from a settled recovery.
  - name: moderate
    aliases: [c, moderate risk, medium, "2", ideation]
    definition: >-
      The writer currently wishes to die or thinks about suicide, with no stated intent or plan. A passive wish, such
      as hoping not to wake up, counts.
  - name: high
    aliases: [d, high risk, severe, severe risk, "3", behavior, behaviour, attempt]
    definition: >-
      The writer means to end their life, says that they have a plan or a time, says goodbye, or has made an attempt
      that is recent or whose thoughts have not gone.
atRisk: [moderate, high]
patterns: ideation
keywords: keywords
collapses:
  binary: { none: non-suicidal, low: non-suicidal, moderate: suicidal, high: suicidal }
