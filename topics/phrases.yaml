# Sets of alternative phrases for `augment --with rule`, one set a line. docs/augmentation.md describes the format.
#   [verb]                 takes the tense of the phrase that it replaces
#   {self} {their} {life}  take the person: myself, my, life; themselves, their, lives
#   +phrase                is written but never replaced, because it has other senses

# Present, past, participle and -ing form.
irregular:
  begin: [begins, began, begun, beginning]
  commit: [commits, committed, committed, committing]
  find: [finds, found, found, finding]
  get: [gets, got, got, getting]
  go: [goes, went, gone, going]
  leap: [leaps, leapt, leapt, leaping]
  make: [makes, made, made, making]
  set: [sets, set, set, setting]
  speak: [speaks, spoke, spoken, speaking]
  take: [takes, took, taken, taking]
  think: [thinks, thought, thought, thinking]
  throw: [throws, threw, thrown, throwing]

# Swapped only in a sentence that the patterns match, in a sample labelled at risk.
evidence:
  - "[kill] {self} | [take] {their} own {life} | [end] {their} own {life} | [end] {their} {life} | [die] by suicide | [commit] suicide"
  - "[attempt] suicide | [try] to kill {self} | [try] to take {their} own {life} | +[try] to end {their} {life}"
  - "[think] about suicide | [think] of suicide | [consider] suicide | [contemplate] suicide"
  - "[want] to die | [want] to be dead"
  - suicidal thoughts | thoughts of suicide
  - better off dead | +better off not alive
  - apparent suicide | suspected suicide
  - "[jump] from | [leap] from | [throw] {self} from"
  - "[jump] off | [leap] off | [throw] {self} off | +[jump] from"
  - "[jump] into | [leap] into | [throw] {self} into"
  - "[jump] in front of | [step] in front of | [throw] {self} in front of"
  - "[jump] to {their} death | [leap] to {their} death"
  - "[set] {self} on fire | [set] {self} alight | [set] {self} ablaze | [set] fire to {self}"
  - "[consume] poison | [swallow] poison | [take] poison | [ingest] poison"
  - gun | firearm | handgun | pistol | revolver | rifle | shotgun
  - gunshot wound | bullet wound
  - pills | tablets
  - knife | blade
  - river | lake | canal | reservoir
  - roof | rooftop | balcony
  - lorry | truck | bus
  - asphyxiation | suffocation | asphyxia
  - seppuku | hara-kiri
  - deliberately | intentionally
  - deliberate overdose | intentional overdose

# Swapped anywhere but in a risk phrase.
general:
  # Verbs
  - "[try] to | [attempt] to"
  - "[start] to | [begin] to"
  - "[decide] to | [make] up {their} mind to"
  - "[talk] to | [speak] to | [talk] with | [speak] with"
  - "[talk] about | [speak] about"
  - "[realize] | [realise]"
  - "[figure] out | +[work] out"
  - "[find] out that | [discover] that"
  - "[look] for | [search] for"
  - "[seem] to | [appear] to"
  - "[hate] it | +[detest] it | +[loathe] it"
  - "[hate] {self} | [despise] {self} | [loathe] {self}"
  - "[mess] up | [screw] up"
  - "[yell] at | [shout] at | [scream] at"
  - "[argue] with | +[quarrel] with"
  - "[worry] about | +[fret] about"
  - "[go] back to | [return] to"
  - "[get] worse | +[worsen]"
  - i think | i believe | +i reckon
  - i guess | i suppose
  - feel like i | feel as if i | feel as though i
  - feels like i | feels as if i | feels as though i
  - felt like i | felt as if i | felt as though i
  - said that | stated that
  # Feelings
  - sad | unhappy | +miserable
  - scared | afraid | frightened
  - terrified | petrified
  - scary | frightening
  - worried | +anxious | +concerned
  - nervous | +uneasy | +tense
  - angry | furious | +mad
  - annoyed | irritated
  - annoying | irritating
  - exhausted | worn out | +drained
  - tired of | sick of | fed up with
  - so tired | +so weary | +so worn out
  - lonely | +isolated | +lonesome
  - ashamed | +embarrassed
  - confused | +puzzled | +bewildered
  - stressed out | +stressed | +under pressure
  - glad | +pleased | +happy
  - so happy | +so glad | +so pleased
  - grateful | thankful
  - excited | thrilled
  - surprised | +amazed | +astonished
  # Qualities
  - terrible | awful | horrible | dreadful
  - amazing | awesome | wonderful | fantastic | +incredible
  - stupid | dumb | idiotic
  - weird | strange | +odd | bizarre
  - funny | +amusing
  - hilarious | +very funny
  - beautiful | gorgeous | +lovely
  - huge | enormous | massive
  - tiny | +very small
  - difficult | +hard | +tough
  - hard to | difficult to | tough to
  - ridiculous | absurd
  - interesting | +intriguing | fascinating
  - boring | +dull | tedious
  - disgusting | revolting
  - obvious | +plain | +clear
  - entire | +whole
  - nice | +lovely | +pleasant
  - pretty good | quite good | fairly good
  - okay | ok | alright
  # Adverbs and links
  - really | +truly | +genuinely
  - extremely | incredibly
  - very good | really good
  - very bad | really bad
  - completely | totally | entirely | utterly
  - definitely | certainly
  - probably | most likely
  - maybe | perhaps
  - honestly | frankly
  - to be honest | tbh | +honestly
  - basically | essentially
  - actually | +in fact
  - obviously | +clearly
  - usually | normally | typically
  - often | frequently
  - sometimes | +at times | occasionally
  - constantly | continually
  - all the time | +constantly
  - lately | +recently
  - these days | nowadays
  - right now | at the moment
  - finally | +at last
  - quickly | rapidly
  - immediately | right away | straight away
  - almost | +nearly
  - mostly | mainly
  - especially | particularly
  - anyway | anyhow | anyways
  - although | even though
  - until | +till
  - every day | every single day | each day
  - a lot of | lots of | +plenty of | tons of | loads of
  - a bit of | a little bit of
  - a couple of | +a few
  - everyone | everybody
  - someone | somebody
  - anyone | anybody
  # Things
  - mom | mum | +mother
  - dad | +father
  - kids | children
  - grandma | grandmother
  - grandpa | grandfather
  - best friend | closest friend
  - coworkers | colleagues | workmates
  - coworker | colleague | workmate
  - my boss | my manager | my supervisor
  - therapist | counsellor | counselor
  - apartment | +flat
  - movie | +film
  - movies | +films
  - photo | +picture
  - photos | +pictures
  - vacation | +holiday
  - exams | +tests
  - problems | +issues | +troubles
  - mistake | +error
  - mistakes | +errors
  - thank you for | thanks for
  # News
  - police said | officers said | authorities said | officials said
  - police say | officers say | authorities say | officials say
  - investigators | detectives
  - coroner | medical examiner
  - inquest | +inquiry
  - neighbours | neighbors | +local residents
  - teenager | teen
  - shopkeeper | shop owner
  - inmate | prisoner
