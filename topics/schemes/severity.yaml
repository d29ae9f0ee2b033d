name: severity
description: Whether a post shows a risk of suicide that a moderator should act on.
labels:
  - name: not-severe
    aliases: [non-severe, negative, "no", "false", "0"]
    definition: >-
      Nobody is shown to be at present risk. News, fiction, past attempts told from a settled recovery and self-harm with
      no intent to die belong here.
  - name: severe
    aliases: [positive, "yes", "true", "1"]
    definition: >-
      The writer, or someone they know, has current suicidal thoughts or plans. Recurring passive wishes count, and so
      does a recent attempt.
atRisk: [severe]
patterns: ideation
keywords: keywords
