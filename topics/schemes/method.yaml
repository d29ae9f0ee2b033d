name: method
description: Whether a sentence describes a suicide method.
labels:
  - name: no-method
    aliases: [negative, "no", "false", "0", none]
    definition: >-
      The sentence does not say how a suicide or attempt was carried out. Accidents, crimes, idioms, passive wishes,
      recovery, self-harm with no intent to die and suicide reported without its means belong here.
  - name: method
    aliases: [positive, "yes", "true", "1"]
    definition: The sentence says or clearly implies by what means someone died by suicide or attempted it, now or in the past.
atRisk: [method]
patterns: method
keywords: dictionary-v1
