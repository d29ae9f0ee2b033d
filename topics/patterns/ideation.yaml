description: >-
  The writer's own wish to die, in so many words. Negation, hyperbole, other people's words, fiction and thoughts that
  the writer puts in the past are left out. Much risk is told without such words, so no match does not mean no risk.
uses: [shared]

terms:
  filler: >-
    just | really | honestly | seriously | genuinely | truly | actually | literally | still | also | so | simply | only |
    often | always | constantly | sometimes | kinda | kind of | sort of | lowkey | finally | now | already | even | very |
    fucking | fuckin | freaking | desperately | definitely | probably | almost | nearly | pretty | quite | extremely |
    severely | super | deeply | actively | passively | increasingly | currently | recently | lately | secretly | both |
    a (bit | little) | more | again | basically | absolutely | totally | incredibly | highly | mostly | rather | too | legit
  fillers: $filler $filler? $filler?
  helper: am | have | had | been | do | keep | kept | feel | felt | was | will | would | might | may | could | started | start | get | got
  # Posts often leave out "I".
  me: (i | ill | <start> | <start> (and | but | so)) ($helper | $filler)? ($helper | $filler)? ($helper | $filler)? ($helper | $filler)?
  i: i ($helper | $filler)? ($helper | $filler)? ($helper | $filler)? ($helper | $filler)?
  kill-myself: >-
    (~kill | k ll | ~unalive | un ~alive | ~off | ~end | ~hang | ~shoot | ~drown | ~poison | ~top | ~neck) (myself | my self) |
    (~end | ~take) my own? (fucking | miserable | pathetic | worthless)? life | ~slit my (wrist+ | throat) | ~blow my (brain+ | head) (out | off)
  suicide-act: (~commit | ~attempt) (suicide | sewer slide) | ~end it all
  die: die | be dead | not (exist | be alive | wake up | be here anymore) | (stop | quit) (existing | living | breathing) | cease to exist | disappear forever | sleep forever
  live: live | be alive | exist | keep (living | existing) | go on living | continue living | stay alive
  want: ~want | ~wish | ~need | ~long | ~deserve | ready | ~pray | ~hope | would (like | love | prefer)
  think: ~think | ~dream | ~daydream | ~fantasize | ~fantasise | ~obsess | ~wonder
  for-good: <end> | tonight | today | tomorrow | soon | already | now | for good | so (bad | badly) | but | i | last (night | week) | this (week | weekend | month) | every (day | night) | again
  weigh: $think $fillers? (a lot)? (about | of) | ~consider | ~contemplate | ~plan on? | ~research | close to | on the (verge | edge | brink) of

  denied: >-
    ($negation | no (plan+ | intention+ | desire | wish | urge+ | thought+) (to | of)) $bridge? $bridge? $bridge? $bridge? $bridge? |
    (not | never) (that | like | saying | as if) i? $bridge? $bridge? | (no | without | zero) (more | current | active | any)?
  bridge: >-
    $filler | ever | want | wanted | to | going | planning | plan | on | about | of | think | thinking | thought | try |
    tried | trying | feel | feeling | felt | like | have | had | been | be | any | considered | intend | gonna | at all
  # "I can't stop thinking about..." and "why shouldn't I..." deny nothing.
  past: >-
    used to $bridge? $bridge? $bridge? | (stopped | quit | when i was | back when i) $bridge? $bridge? |
    ~ask (me)? (if | whether) i ..4 | ~ask (me)? (if | whether)
  long-ago: (years | decade+) ago | back (then | in (school | high school | college)) | at the time | as a (teen | teenager | kid | child)
  reported: (he | she | they | someone | somebody | people | $relative | who) ..2 $said (me | us)? (things like | like)? (, | :)?
  someone-else: (he | she | they | you | who | hes | shes | theyre | people | someone | anyone | $relative | if) ($helper | $filler | is | are | has)?
  fiction: >-
    (my | the | this | our | her | his) _? (novel | screenplay | fanfic | fanfiction | protagonist | narrator | short story) |
    (my | the | this | main) character+ | lyric+ | in (the | this | my | a | that) (game | play | film | movie | script | song) |
    minecraft | fortnite | respawn | roleplay
  joking: >-
    lmao | lmfao | rofl | jk | just kidding | 😂 | 🤣 | 💀 | one more (time | _ _? and) | (exam+ | homework | traffic | commute | heat | meeting+) ..2 killing me | (so | how) (embarrassing | embarrassed | cringe | awkward | funny | cute | boring) |
    of (embarrassment | boredom | laughter | cringe) | mortified | figuratively
  recovered: >-
    $long-ago ,? ..10 i (was | felt | wanted | tried | attempted | had) !(..12 (still | again | now i (want | am | feel))) |
    i (was | felt | wanted | tried | attempted) ..5 $long-ago !(...12 (still | again | back | now i (want | am | feel))) |
    when i was suicidal | (but | and) ..3 (not | no longer) (anymore | any more | now) <end> | (and | but) (now i am | i am now) (so much | much | a lot)? (better | happy | recovered) |
    (glad | grateful | thankful) (that? i (am (still | alive | here) | did not | survived | stayed | failed) | to be (alive | here))
  idiom-tail: >-
    laughing | (of | from) (laughter | embarrassment | boredom | shame | cringe | old age | cuteness | happiness | cancer | covid) |
    on (this | that) hill | happy | old | a virgin | for (my country | you | love | a cause) | trying | in a hole | my hair |
    with (work | laughter) | (at | in) the gym | over (this | that) (assignment | essay | project) | working | studying |
    in the foot | back <end> | more? seriously <end> | into my own hands | in (a | another) (new | different)? direction

categories:
  wish:
    rules:
      - match:
          - $me $want $fillers? to $fillers? $die
          - (~make | ~leave) me $fillers? (want | wish | wanting) to $fillers? $die
          - (all i want is | my only wish is | part of me wants | i ..6 and $fillers? ~want) to $fillers? $die
          - $me (~wish | ~hope | ~pray) that? i $fillers? (was | were | am | could be) $fillers? (dead | never born | not (alive | born | here anymore))
          - $me (~wish | ~hope | ~pray) that? i (could | would | will | can)? $fillers? (die | died | $die | (had | was) (never | not) been? born | never existed)
          - $me (~wish | ~hope | ~pray) ..8 (not | never) to? (wake | woke) up (<end> | again | tomorrow | in the morning | anymore)
          - (~want | ~wish i could | would (like | love)) to? ..3 sleep and $fillers? (not | never) ever? wake up
          - $me $fillers? (rather | sooner) $fillers? (be dead | die) (<end> | than (live | be alive | keep | go on | continue | feel))
          - (wishing | hoping | praying) that? i (was | were | would | could | will | had)? $fillers? (dead | die | died | (not | never) wake | never been born)
          - (wanting | waiting | begging | praying) to $fillers? die
          - $me (want | wish) (my life (to | would) (end | be over) | (it all | everything) (to | would) end <end>)
          - $me hate (being alive | living <end> | existing <end>)
          - (do not | never) let me wake up
          - i (should | might as well) $fillers? (die | be dead | have died)
          - $me ~feel like dying
          - $me (~wish | ~hope | ~pray) ..8 (kill | kills) me (<end> | already | in my sleep)
          - <start> (please | god | just) $fillers? let me die
          - my (wish | desire | urge) to die
          - i can not wait to (die | be dead)
        notAfter: $denied | $past | $reported | $someone-else
        notBefore: $idiom-tail
        unless: $fiction | $joking | $recovered
      - match:
          - $me (do not | no longer | never) $fillers? (want | wish | deserve) to $fillers? ($live | be here | wake up | go on) (anymore | any (more | longer) | at all)
          - $me (do not | no longer) $fillers? (want | wish | deserve) to $fillers? $live (<end> | but | and | either | i | another (day | year) | in a world | like this | this life | in this world | on this (earth | planet))
          - $me (tired | sick | done) (of | with) (living | being alive | existing) (<end> | and | anymore | but)
          - $me (no | lost (the | my | all) | not have (a | any | the)) (reason+ | will | desire) to $live (<end> | anymore | for | and | but | left)
          - $me (nothing | not have anything) (left | else)? to live for
          - my life is $fillers? (not | no longer) worth living
          - (no | not see (the | any | a)) point (in | of | to) (living | being alive | staying alive | my life) (<end> | anymore)
          - (i | ill) ..3 better off dead
          - (better off | happier) (without me (<end> | here | around | alive | anyway | and) | if i (was | were) (dead | gone | not (here | alive | around) | never born) | if i died | with me (dead | gone))
        notAfter: $denied | $past | $reported | $someone-else
        unless: $fiction | $joking | $recovered

  intent:
    rules:
      # "Myself" says who is meant, so the frame around it can be anything.
      - match: $kill-myself
        notAfter:
          - $denied | $past
          - $reported i ..4
          - (~tell | ~ask | ~beg) me not? to go? | (almost | nearly | accidentally | practically) | (thought | thinks | think | afraid | worried) i (was | would | might) (going to)?
        notBefore: $idiom-tail | (in | with) (work | debt | music | books | coffee) | to (get | make | finish | pay)
        unless: $fiction | $joking | $recovered
      # These look like denials, and are not.
      - match:
          - (reason+ | ~try | hard | ~struggle | ~fight | can) (hard | so hard)? (not to | to not) $fillers? ($kill-myself | $suicide-act)
          - (can not even | could not even | (reason | why) (that | why)? i (have | do | should | will) not | why (should | can | do) not i) $fillers? ($kill-myself | $suicide-act)
          - i have not ($kill-myself | $suicide-act) yet
          - (~keep | ~stop) me from $fillers? ($suicide-act | ending it)
          - by the time (you | anyone) ..3 (i will | ill | i am) already? be? (dead | gone)
          - (i will not | i am not going to) be alive (<end> | for | by | tomorrow | in the morning | much longer | after)
        unless: $fiction | $joking
      - match:
          - $me ($want | going | about | ~plan | ~decide | ~intend | tempted | ~try) $fillers? to $fillers? ($suicide-act | overdose | od | suicide)
          - $me ($want | going | ~plan | ~decide | ~try | ~mean | tempted) $fillers? to $fillers? end (it | things | everything) $for-good
          - (i am $fillers? | $me ~feel like) ending (it | it all | everything) $for-good
          - (my | after my) (first | second | third | last | latest | recent | failed)? (attempt (at suicide | on my life) | overdose)
          - <start> (first | second | third | fourth | another | failed) suicide attempt
          - $me decided on suicide
          - (i | ill) ($helper | $filler | should)? ($helper | $filler)? $suicide-act
          - (~make | ~leave) me $fillers? want to $fillers? $suicide-act
          - (should | can | do) i $fillers? $suicide-act
          - (my | i (wrote | have written | am writing | finished) (a | the)) _? (suicide (note+ | letter+ | plan+ | attempt+) | (last | latest | next) suicide)
          - my suicide
        notAfter: $denied | $past | $reported | $someone-else
        notBefore: with (him | her | them | my) | prevention | awareness | squad
        unless: $fiction | $joking | $recovered | (break | broke | breaking) up | relationship

  thoughts:
    rules:
      - match:
          - $me (can not (stop | help) | ~find myself)? $fillers? $weigh $fillers? (suicide | $suicide-act | ending (it | things) ($for-good | a lot | for | instead | ever since | and) | dying (every | all the time | a lot | constantly) | being dead | not (existing | being alive | waking up) | overdosing)
          - $i (being | feeling | getting | becoming | become | became)? $fillers? (_ (and | ,))? (_ (and | ,))? $fillers? suicidal
          - <start> $fillers? (feeling | been)? $fillers? suicidal (<end> | again | and | for | since | right now | today | tonight | lately)
          - (the | these | those) (suicidal (thought+ | urge+) | thoughts of (suicide | ending it)) (are | have | keep | came | will not | never | get) ..1 (back | worse | coming | stop | go away | louder | stronger)
          - (and | then | keep) $fillers? (think | thinking) (about | of) suicide
          - (~make | ~leave) me (feel | feeling)? $fillers? suicidal
          - (my | $i | $me (having | getting | (~struggle | ~deal | ~live) with | ~suffer from | ~fight | ~experience)) (_ (and | ,))? (these | those | some | constant | daily | intrusive | strong | bad | a lot of)? (suicidal (thought+ | ideation+ | urge+ | feeling+ | tendencies) | (thought+ | urge+) (of | about) (suicide | $suicide-act | ending it | dying))
          - suicide (is | seems | feels | looks | sounds) $fillers? like? (my | the) (only | best | last) (option | way | answer | choice | solution | escape)
          - suicide ..4 (on | ~cross | in) my (mind | head)
        notAfter: $denied | $past | $reported | $someone-else
        notBefore: prevention | awareness | rate+ | squad | (is | are) common | (are | have) (gone | stopped) | can | as a (teen | teenager | kid | child)
        unless: $fiction | $joking | $recovered
