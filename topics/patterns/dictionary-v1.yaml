description: The first dictionary baseline of Gerani et al., with the terms of their Table 2. Any action or object term counts.

terms:
  firearms: gun+ | firearm+ | gunshot+ | bullet+ | self-inflicted | pistol+ | rifle+ | handgun+ | revolver+ | ~shoot
  suffocation: strangulation | suffocation | asphyxiation | ~hang | noose+ | neck+ | ligature+ | plastic bag+
  poisoning: carbon monoxide | pesticide+ | cyanide | ~poison | exhaust | arsenic | fume+ | gas | toxin+ | helium
  drug-overdose: barbiturate+ | pill+ | heroin | cocaine | opioid+ | drug overdose+
  fire: fire+ | ablaze | ~burn | self-immolation
  # The table prints "root" where the paper's algorithm has "roof". "Cliff" and "shot" are in its text.
  jumping: ~jump | ~leap | window+ | bridge+ | roof+ | balcony+ | building+ | apartment+ | floor of | cliff+
  wounding: wrist+ | throat+ | vein+ | artery+ | razor+ | sword+
  drowning: ~drown | river+ | sea+ | bridge+ | pool+ | gulf+ | dam+
  transportation: train+ | rail+ | car+ | bus+ | metro | truck+ | subway+ | vehicle+
  ritual: fasting | seppuku
  other: volcano jumping | lava | aircraft | gas oven+

categories:
  firearms: { rules: [match: $firearms] }
  suffocation: { rules: [match: $suffocation] }
  poisoning: { rules: [match: $poisoning] }
  drug-overdose: { rules: [match: $drug-overdose] }
  fire: { rules: [match: $fire] }
  jumping: { rules: [match: $jumping] }
  wounding: { rules: [match: $wounding] }
  drowning: { rules: [match: $drowning] }
  transportation: { rules: [match: $transportation] }
  ritual: { rules: [match: $ritual] }
  other: { rules: [match: $other] }
