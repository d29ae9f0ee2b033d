# Polarity of the words in which people describe how they are, from -3 to 3. Model-written.
# A word counts in its own form or through its lemma.
"-3": >-
  agony anguish despair desperate devastated doomed excruciating hopeless hopelessness loathe miserable misery
  pointless suffering torment torture unbearable unlovable unwanted useless worthless
"-2": >-
  abandon abuse afraid alone ashamed awful betray bleak broken bully burden cry dread depressed depression disgusting
  drained empty emptiness exhausted fail failure frightened grief guilt guilty hate heartbroken helpless hollow horrible
  humiliate hurt invisible isolated lonely loneliness loser lost meaningless neglect numb overwhelmed pain painful panic
  pathetic regret reject ruin scared shame stuck suffer terrible terrified trapped trauma ugly
"-1": >-
  angry annoyed anxious argue awkward bad bitter bored confused debt disappointed doubt embarrassed frustrated ignore
  insecure jealous mess miss nervous restless sad sick sleepless sorry stress stressed struggle stupid tense tired
  unfair unhappy upset weak worry worse
"1": >-
  alright better calm comfortable cool cope curious cute easy fine friendly fun funny good help improve interesting
  laugh manage nice okay progress ready relax rest safe smile steady support thank welcome
"2": >-
  accept appreciate beautiful brave celebrate cheerful confident content encourage enjoy excited glad grateful great
  happy heal hope hopeful kindness love lucky motivated peaceful pleased proud recover recovery relieved strong thankful
  trust worthwhile
"3": >-
  amazing awesome blessed delighted ecstatic fantastic fulfilled joy joyful overjoyed thrilled thrive wonderful
