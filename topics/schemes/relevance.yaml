name: relevance
description: Whether a post is about suicide at all.
labels:
  - name: irrelevant
    aliases: [not relevant, negative, "no", "false", "0"]
    definition: >-
      The post is not about suicide, or uses its words only as a figure of speech. Self-harm with no mention of dying
      belongs here.
  - name: relevant
    aliases: [positive, "yes", "true", "1"]
    definition: >-
      The post is about suicide in its literal sense, the writer's or anyone's: thoughts, passive wishes, past attempts,
      recovery, bereavement, news or fiction.
atRisk: [relevant]
keywords: keywords
