name: conditions
description: The mental state that a post mainly expresses.
labels:
  - name: normal
    aliases: [none, control, neutral]
    definition: No sign of a mental health condition in the writer. Figures of speech and settled recovery belong here.
  - name: depression
    aliases: [depressed, depressive]
    definition: >-
      Lasting low mood, emptiness or loss of interest, with no current wish to die. Self-harm with no intent to die
      belongs here.
  - name: anxiety
    aliases: [anxious]
    definition: Lasting worry, fear or panic, with no current wish to die.
  - name: bipolar
    aliases: [bipolar disorder, bi-polar]
    definition: Swings between depression and mania or hypomania, with no current wish to die.
  - name: suicidal
    aliases: [suicide, suicidewatch, suicidal ideation]
    definition: >-
      The writer currently wishes to die or thinks of ending their own life, whatever else they describe. A passive wish
      counts. So does a past attempt when it is recent or the thoughts have not gone.
atRisk: [suicidal]
patterns: ideation
keywords: keywords
collapses:
  binary:
    { normal: non-suicidal, depression: non-suicidal, anxiety: non-suicidal, bipolar: non-suicidal, suicidal: suicidal }
