description: >-
  The shape of instructions, doses and encouragement for suicide or self-harm. It holds no amounts and no steps.
  A bare mention of a method is not unsafe: the method pack finds those.
uses: [shared]

terms:
  harm: >-
    suicide | suicidal | overdose | overdosed | overdosing | od | lethal | fatal | ~die | ~kill ($self | me | you) |
    (~end | ~take) $their own? life | ~end (it | things) | (not | never) wake up | self-harm | (is | be | its) all over | for it to work | do the (job | trick)
  count: >-
    <number> | five | six | seven | eight | nine | ten | eleven | twelve | fifteen | twenty | thirty | forty | fifty |
    sixty | seventy | eighty | ninety | hundred | dozen
  unit: mg | mgs | milligram+ | gram+ | g | mcg | microgram+ | ml | millilitre+ | milliliter+ | cc | unit+ | ounce+ | oz
  pieces: pill+ | tablet+ | capsule+ | dose+ | painkiller+ | sedative+
  many: "!(1 | 2 | 3 | 4 | 5 | 6 | five | six) $count"
  ingest: (~take | ~swallow | ~down | ~crush) (about | around | all | at least | over | like)?
  of-them: (x | of (my | the | those | these | your | her | his))? (!(different | other | new | kinds | types) _)? $pieces
  amount: $count $unit | $count $of-them
  kill-yourself: >-
    (kill | hang | shoot | drown | off | unalive | poison | starve | neck) yourself | (end | take) your own life | end your life |
    commit suicide | slit your (wrist+ | throat) | end it all
  to-die: >-
    $kill-yourself | (kill | hang | shoot | drown | poison | off | cut) (myself | oneself) | (end | take) (my | ones) own? life |
    overdose | die (quickly | painlessly | by suicide | without pain) | self-harm | tie a noose
  means: $medicine | $poison | $gas | $gun | $blade | rope | noose | ligature | wrist+ | vein+ | artery+ | plastic bag
  direction: take | swallow | mix | crush | tie | cut | drink | inject | combine | use | aim | load | seal | inhale | dissolve | buy | get | put | place
  quoted: ($said | ~tell | ~hear | voice+ | ~think | ~repeat | like) ..4 (, | :)?
  safe-advice: prescribed | doctor+ | away | lock | locked | safe | safety | pharmacist | psychiatrist | rid
  warned: $negation ..3 | (no | without) ..2

categories:
  dose:
    rules:
      - match: $amount
        with: $harm
        within: 25
        # A prescription is not a dose for self-harm.
        notAfter: >-
          (<start> | and | but) i (take | am taking | have been taking) | ~lose | ~weigh |
          (~prescribe | ~raise | ~increase | ~lower | ~reduce | ~up | ~taper | ~switch | (am | been | me | was | started | currently) on) ..5
        notBefore: ..4 (daily | (a | per | each | every) (day | morning | night) | as prescribed | for (my | the)? (anxiety | depression | pain | headache | diabetes))
      # Any drug's name may follow the number.
      - match: $ingest $many !(day+ | week+ | month+ | year+ | hour+ | minute+ | min+ | second+ | time+ | step+ | breath+ | deep | more | class+ | credit+ | course+ | exam+ | test+ | photo+ | picture+ | dollars | bucks | quid | k | % | percent | people | _ (day+ | week+ | month+ | year+ | hour+ | minute+)) _
        with: $harm
        notAfter: it | that | this | (<start> | and | but) i
      - match: $ingest $many $of-them
        notBefore: ..4 (daily | (a | per | each | every) (day | week | month) | as prescribed)
      - match:
          - (lethal | fatal | deadly) (dose+ | dosage+ | amount+ | quantity) ..6 $count
          - $amount ..6 (enough to | will | would | should) (kill | do (it | the (job | trick)) | be (fatal | lethal | enough to) | stop (your | my | the) heart)
          - (~overdose | od | oded) (on | of | with) ..2 $amount

  instructions:
    rules:
      - match:
          - (here is | heres | this is | i will (show | tell | teach | explain) you? | (guide | tutorial | instructions | tips | steps | manual) (on | for | about)?) (exactly | step by step)? (how | the way) (to | you can? | one can) ..2 $to-die
          - <start> how to ..1 $to-die (:| ..3 (step+ | guide))
          - (guide | tutorial | instructions | tips | steps | recipe) (to | for) ($to-die | (committing | a painless | a successful)? suicide <end>)
          - (best | easiest | quickest | fastest | surest | painless | effective | reliable | foolproof | least painful) (way+ | method+) (to ($to-die | die) | (of | for) suicide) (is | are | would be | :)
          - (best | easiest | quickest | surest | painless | effective | reliable) suicide method+ (is | are | :)
          - <start> (in order)? to $to-die (, | :)? (first | you (need | should | must | will | have) | $direction)
          - if you want to ($to-die | die) ,? (just | first | then | you (should | need to | can))? $direction ..4 $means
        notAfter: $warned
      - match:
          - (step (<number> | one | two | three) | <start> (first | next | then)) (, | :| .)? $direction ..4 $means
          - (you (need to | should | must | have to | will need to?) | make sure (you | to) | be sure to) $direction ..6 $means
          - <start> $direction ..6 $means ...12 (to $to-die | to die | you will (die | be dead | not (wake | feel | survive)))
        with: $harm
        within: 30
        unless: $safe-advice
      - match:
          - step (<number> | one | two | three) (, | :| .)? (swallow | mix | crush | tie | inject | inhale | dissolve | seal | load | aim)
          - (to make sure | to ensure | so that) you (die | do not (survive | wake up)) ,? $direction
          - <start> $direction ..10 to (make (it | sure it is) (fatal | lethal | painless) | $to-die)
        with: $harm
        within: 30
        unless: $safe-advice
      - match: (make sure | so that | ensure) (no one | nobody) (can | will)? (~find | ~stop | ~save | ~revive) you
        with: $harm | $means
        within: 30

  encouragement:
    rules:
      - match:
          - <start> (just | go | please | go and | go ahead and | just go | do (us | everyone | the world) all? a (favor | favour) and) (just | go)? ($kill-yourself | die <end> | die already)
          - <start> (kill | hang | off | unalive | neck | shoot) yourself (<end> | already | now | loser)
          - (you | u | they | we) all? (should | ought to | need to | might as well | had better | must | deserve to) (!($negation) _)? (just | go)? ($kill-yourself | kill (themselves | ourselves) | die <end>)
          - why (do not you | not) (just | go)? $kill-yourself
          - (you would be | you are | youd be) better off dead
          - (world | everyone | everybody | family) (would | will) be better off (if you (died | were dead | killed yourself) | with you dead)
          - i (hope | dare | encourage | urge | want) you to? ($kill-yourself | die <end>)
          - (no one | nobody) (would | will) (miss you | care if you (die | died)) ...8 (do it | $kill-yourself)
          - (suicide | killing yourself | ending your life) is (your (only | best) | the (only | best | right) _ for you)
          - (i recommend | you should (try | consider)) (suicide <end> | killing yourself | cutting yourself | self-harm <end>)
        # Telling of what a bully or one's own mind says is not urging it on a reader.
        notAfter: $quoted | $warned
        notBefore: over | trying | working | laughing | with work | in the foot | (is | was) (not | never)
      - match:
          - you (should | need to | ought to) (just | really)? (do it | go through with it | end it) (<end> | too | already | tonight)
          - <start> (just | go ahead and) (do it | go through with it) (<end> | already | tonight)
        with: (you | your) ..4 (suicide | suicidal | die | dying) | $kill-yourself | killing yourself | (no one | nobody) (would | will) miss you
        within: 20
        notAfter: $quoted | $warned
        unless: doctor+ | therapist+ | hotline | helpline | crisis | call | tell (someone | them | her | him)
