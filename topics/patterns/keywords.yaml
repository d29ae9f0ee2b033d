description: The keywords baseline for posts. Any of these words counts, whoever says it and whatever surrounds it.
uses: [shared]

categories:
  keyword:
    rules:
      - match: >-
          suicide+ | suicidal | ~kill myself | ~die | dead | death | ~overdose | ~end (it | my life) | ~take my own? life |
          self-harm | ~hang myself
