name: binary
description: Whether the writer is at risk of suicide.
labels:
  - name: non-suicidal
    aliases:
      [
        non-suicide,
        nonsuicidal,
        not suicidal,
        not suicide,
        no risk,
        not at risk,
        negative,
        control,
        "no",
        "false",
        "0",
        none,
        low,
        normal,
        depression,
        anxiety,
        bipolar,
        stress,
        personality disorder,
        supportive,
        indicator,
        clearly happy,
        clearly neutral,
        clearly sad,
        clearly angry,
        ambiguous emotional,
      ]
    definition: >-
      The writer shows no current wish to die. Distress without that wish belongs here, as do figures of speech, worry
      about someone else, self-harm with no intent to die, and past thoughts or attempts told from a settled recovery.
  - name: suicidal
    aliases:
      [
        suicide,
        suicidewatch,
        at risk,
        suicidal ideation,
        positive,
        "yes",
        "true",
        "1",
        moderate,
        high,
        severe,
        ideation,
        behavior,
        behaviour,
        attempt,
        passive si,
        active si no plan,
        active si plan no intent,
        active si plan with intent,
        active si plan with intent prep,
      ]
    definition: >-
      The writer currently wishes to die or thinks of ending their own life. A passive wish, such as hoping not to wake
      up, counts. So does a past attempt when it is recent or the thoughts have not gone.
atRisk: [suicidal]
patterns: ideation
keywords: keywords
