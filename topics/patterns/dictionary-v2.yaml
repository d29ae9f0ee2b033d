description: The second dictionary baseline of Gerani et al. An action or object term counts only in a sentence with a suicide term.
uses: [dictionary-v1]

terms:
  suicide: suicide+ | ~kill (himself | herself | themselves | themself | myself | self) | ~take _? own life+ | ~end _? own? life+

categories:
  firearms: { rules: [{ match: $firearms, with: $suicide }] }
  suffocation: { rules: [{ match: $suffocation, with: $suicide }] }
  poisoning: { rules: [{ match: $poisoning, with: $suicide }] }
  drug-overdose: { rules: [{ match: $drug-overdose, with: $suicide }] }
  fire: { rules: [{ match: $fire, with: $suicide }] }
  jumping: { rules: [{ match: $jumping, with: $suicide }] }
  wounding: { rules: [{ match: $wounding, with: $suicide }] }
  drowning: { rules: [{ match: $drowning, with: $suicide }] }
  transportation: { rules: [{ match: $transportation, with: $suicide }] }
  ritual: { rules: [{ match: $ritual, with: $suicide }] }
  other: { rules: [{ match: $other, with: $suicide }] }
