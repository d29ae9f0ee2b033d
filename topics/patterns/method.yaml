description: >-
  Sentences that say how a suicide or an attempt was carried out, in the eleven categories of Gerani et al.
  Each category has two kinds of rule: an act that is plainly self-directed, and a means named beside a sign of intent.
uses: [shared]

terms:
  own-life: (~take | ~end | ~claim) $their own life+ | ~end ($their | own)? life+ | ~take (own | $their) life+ | ~end it all
  suicide-word: >-
    suicide+ !(prevention | awareness | hotline+ | helpline+ | lifeline | line | crisis | charity+ | rate+ | risk+ |
    statistics | research | researcher+ | bereavement | support | survivor+ | barrier+ | net+ | netting | deterrent+ | watch | squad+ |
    bomb+ | bomber+ | bombing+ | attack+ | attacker+ | blast+ | vest+ | belt+ | mission+ | drone+ | car bomb+ | truck bomb+ | pass | squeeze | sprint+ | door+ | lane+ | run+)
  fatal-act: ~kill $self !(laughing | trying | working) | $own-life | ~commit suicide
  # Says that a death or an injury was meant.
  intent: >-
    $suicide-word | suicided | $fatal-act | self-inflicted | ~inflict (it | them | on | upon)? $self | self-murder | self-destruction | by $their own hand+ |
    (extreme | drastic) step | (~intend | ~mean | ~want | ~try | ~choose | ~decide | ~plan | ~wish | ~seek | ~hope | intent | intention | bid | attempt | determined | order) to die !(at home | peacefully | with dignity | in $their) |
    ~intend (never | not) to (return | come back | survive | wake) | fatally (~injure | ~wound) $self |
    intention of dying | attempt on $their own life | (farewell | goodbye | final | death) (note+ | letter+ | message+) |
    $note ...20 $died | $died ...20 $note | suicidal (act | intent | hanging | drowning | death | attempt | bid | gesture)
  note: (~leave | ~write | ~find | ~recover) (behind | $their family)? (a | an | the | two | several)? _? note+ !(of | asking | demanding) | note+ (was | were) (found | left | recovered)
  meant: deliberately | intentionally | purposely | purposefully | on purpose | deliberate | intentional | knowingly
  no-one-else: >-
    (no | not (suspect | believe)) ..3 (foul play | suspicious circumstances | third party | one else | other person) |
    not ..3 (suspicious | looking for (anyone | anybody)) | nobody else | foul play ..3 (not | ruled out)
  despair: >-
    suicidal | $note | depressed | depression | despondent | distraught | distressed | dejected | despair | heartbroken | grief-stricken | upset | frustrated |
    harassed | harassment | bullied | bullying | debt+ | jilted | quarrel | (family | domestic) dispute | unable to (bear | cope | face) | could not (bear | cope | face | go on) |
    mental (health | illness) | psychiatric | ~fail ..3 (exam+ | examination+)
  # How reports put an act that they take to be suicide without saying so.
  reported: >-
    (believed | thought | said | reported | ~appear | understood | suspected) to have | (police | officer+ | investigator+ | official+ | authorities) (believe | suspect | think) |
    allegedly | reportedly | apparently | inquest | coroner+
  background: >-
    (day+ | week+ | month+ | year+) (before | prior to | leading up to) ..2 $intent | suicide (came | followed) | (long | years) (before | after) | (since | following) ..3 suicide
  died: ~die | dead | death+ | killed | fatal | fatally | body | bodies | lifeless | succumbed | deceased | coroner+ | inquest | autopsy | post-mortem | postmortem | medical examiner+

  accident: >-
    (<start> | !(not | no | never | than | out | or | an | a) _) (a | an)? accident !(or | and emergency) | (a | an) _ accident |
    (<start> | !(not | or) _) (accidental | accidentally) !or | accidents | unintentional | unintentionally | inadvertently | mistakenly | by mistake | misadventure | mishap |
    (slipped | slips | slipping) !(away | out | into) | tripped | tripping | lost $their (footing | balance) | faulty | ~malfunction | ~mistake ..3 for | while cleaning
  escape: >-
    ~escape | ~flee | ~run (away | off) | ~swim (to | away | across | ashore) | thief | burglar+ | robber+ | ~evade | to (avoid | safety | save | rescue | help | retrieve | protect | shield | cool | catch | stop) | burning | earthquake | flood+ | floodwater+ | sinking | capsized | kidnapper+ | ~chase | pursuit | raid
  blaze: fire !(crew+ | service+ | department | brigade | official+) | blaze | flames | burning | inferno
  sport: >-
    bungee | parachute+ | skydiver+ | skydiving | base (jump+ | jumper+ | jumping) | stunt+ | stuntman | diver+ | a dare | prank | for (charity | fun) | thrill |
    (a | to) swim | swimming | tombstoning | parkour | goalkeeper | selfie | (a | the) cat | (while | during) filming | rehearsal | daredevil+ | reveller+ |
    ~celebrate | harness | (~win | ~take) (the | a)? (gold | title | medal | race) | every (summer | year)
  not-suicide: >-
    (~rule out | ~reject | ~dismiss | ~exclude | no (evidence | indication | sign+ | suggestion | reason) | nothing to (suggest | indicate)) ..6 (suicide | suicidal | $own-life | ~kill $self | intent | self-inflicted) |
    (not | never | rather than) (a | an | been | be | being treated as a? | (die | dying) by | commit | considered a? | believed to be a? | thought to be a? | ruled a?)? (suicide | suicidal | self-inflicted | deliberate | intentional) |
    (not | never) (~intend | ~mean | ~try | ~want) to ($own-life | ~kill $self | die) | no intention | suicide ..3 ruled out |
    (political | career | commercial | electoral | economic | financial | professional | social | tactical | brand | national | corporate) suicide |
    (not | never) in (a | any) suicide | slow suicide | (~claim | ~pretend) ..3 was suicide | (look like | ~stage ..3 as | ~disguise ..3 as | ~pass ..3 off as) a? suicide
  # A sentence about preventing suicide, or about figures, tells of nobody's death.
  policy: >-
    (~prevent | ~reduce | ~deter | ~curb | ~cut | ~tackle | ~combat | ~lower | prevention of | risk of | ~raise (awareness | money | funds) (of | about | for)) ..2 suicide+ |
    guideline+ | (should | must) not (report | describe | mention | name)
  unmeant: $not-suicide | $policy
  excused: $accident | $not-suicide

  height: >-
    bridge+ | building+ | roof+ | rooftop+ | balcony+ | window+ | cliff+ | clifftop+ | apartment+ | flat | flats | tower+ | floor | storey+ | story | stories | terrace+ |
    ledge+ | overpass | flyover+ | viaduct+ | footbridge+ | overbridge+ | skyscraper+ | high-rise+ | highrise+ | height+ | car park | parking (garage | structure | deck) | garage |
    hotel | block | parapet+ | crane+ | pylon+ | mast | headland | bluff+ | ravine | gorge | canyon | atrium | walkway | stairwell | multistorey | water tank | top of | precipice | overlook | ship | ferry | deck | scaffolding
  water: >-
    river+ | sea | ocean | lake+ | canal+ | pool+ | pond+ | reservoir+ | dam+ | gulf | bay | harbour | harbor | creek | stream | water+ | waves | surf | estuary | loch | lagoon |
    (a | the | village | open | farm) well | well (<end> | in | at | near | with) | weir | waterfall+ | bathtub | bath | backwaters | tank | channel | strait | tide | quarry | thames | ganga | ganges | yamuna | seine | hudson
  vehicle: >-
    train+ | locomotive+ | tram+ | metro | subway | tube | express | bus+ | truck+ | lorry+ | hgv+ | car+ | vehicle+ | traffic | van | tractor-trailer | semi | freight | local
  tracks: track+ | railway+ | railroad+ | rail+ | (train | tube | metro) line+ | level crossing | motorway | highway | freeway | carriageway | interstate
  figures: rate+ | number+ | suicides | deaths | calls | figure+ | cases | shares | price+ | stock+ | profit+ | sales | toll
  high-up: "!(1st | 2nd | 3rd) <number> | fourth | fifth | sixth | seventh | eighth | ninth | tenth | eleventh | twelfth"
  hurl: (~throw | ~fling | ~hurl | ~cast | ~launch | ~pitch) $self
  leap: ~jump | ~leap | ~plunge | ~dive | $hurl
  cord: rope+ | cord+ | belt+ | noose+ | ligature+ | bedsheet+ | sheet+ | scarf | dupatta | sari | saree | stole | cloth | wire | cable
  to-death: to ($their | a | an apparent)? death+

categories:
  firearms:
    advice: Say that the person died by suicide, and leave out the weapon and the wound.
    rules:
      - match:
          - ~shoot (and (~kill | ~wound))? $self
          - ~shoot ..8 (and | then | before | ,) then? $self
          - ~turn (the | a | $their | that) _? _? ($gun | weapon+) (on | upon | against) $self
          - self-inflicted ,? _? (gunshot+ | gun | shot+ | shooting | bullet | shotgun | firearm | rifle)
          - (gunshot+ | bullet+ | shot) ...8 self-inflicted
          - ~blow ($their own? brains out | out $their own? brains)
          - (~fire | ~discharge | ~put | ~pump) ..5 ($gun | shot+ | bullet+ | round+) (at | into | in | through | on) ($self | $their own)
          - (~put | ~hold | ~point | ~press | ~place | ~raise) ..3 $gun (to | at | in | against | under) ($self | $their own | $their _ and (fired | pulled | shot))
          - ($gun | gunshot) suicide+ | suicide by cop | ~die (by | from) ..3 $their own $gun
        notBefore: in the (foot | feet | leg | thigh | hand) | (a | an) (look | glance) | (to | into) (fame | stardom | the (top | lead | final)) | out of | up | playing | dancing | singing | on (video | camera | film)
        unless: $excused | selfie+ | footage of | $policy
      - match: $gun | gunshot+ | gunfire | bullet+ | ~pull the trigger | (by | after) shooting | (single | one | fatal | with a) shot | shot (to | in) the (head | chest)
        notAfter: ~survive ..2
        notBefore: control | law+ | violence | owner+ | ownership | safety | shop+ | store+ | lobby | legislation | rights | policy+ | lock+ | club | range | salute | point+ | train | dealer+ | storage | sales
        with: $intent
        unless: $unmeant

  suffocation:
    advice: Leave out how the person died, what was used and how they were found.
    rules:
      - match:
          - (~hang | ~strangle | ~suffocate | ~asphyxiate | ~smother) $self | (~choke | ~suspend) $self (with | from | to death)
          - (~tie | ~attach | ~use | by | from | with) (a | the)? ligature !(point+ | mark+ | strangulation)
          - (~fashion | ~make | ~use | ~tie) (a | an) _? (noose | ligature) (from | out of | using | with | in $their cell)
        notBefore: a | an | out to dry | with $their own (words | testimony | evidence | argument+ | statement+) | politically
        unless: $excused | enough rope | racist | hate | (murder | murdered | strangled (by | her | him)) ...20 ligature
      - match:
          - (~find | ~discover | ~spot | ~see | ~notice) (dead | $their? _? _? (body | bodies) | him | her | them | $their _? $relative | the _? (man | woman | girl | boy | victim | deceased | teenager | inmate))? ,? (hanging | hanged | hung)
          - (body | bodies) ..6 (hanging | hanged | suspended) (from | in | at | by)
          - (~tie | ~put | ~place | ~wrap | ~loop | ~fasten | ~tighten) ..4 $cord (around | round) $their own neck
          - (~find | ~discover) ..6 with ..2 $cord (tied | wrapped | knotted)? (around | round) $their neck
          - self-suspension | self-strangulation | self-asphyxiation
          - (~die | death | dead) ..4 (by | from | of | due to | as | was | result of) (asphyxia due to)? hanging
        notBefore: out | around | about | up | on (to | the wall | a wall | by) | onto | back | with (friends | his own words | her own words) | over | off | upside | open | loose | in the (balance | gallery | air | museum | wardrobe | closet) | laughing
        unless: >-
          $excused | ~execute | execution+ | ~sentence to | sentenced | gallows | ~lynch | murdered | killer | enough rope | painting+ | portrait+ | picture+ | banner+ | flag+ | poster+ | coat+ | jacket+ |
          sign+ | effigy | carcass+ | bat+ | artwork+ | canvas | (a | the) bag | key+ | noose+ (was | were) found | climber+ | paraglider+ | $sport
      - match: >-
          ~hang !(out | on | around | up | over | in the balance | $their head+ | heavy | heavily) | noose+ | ligature+ | ~strangle | strangulation | ~suffocate | suffocation | ~asphyxiate | asphyxia |
          asphyxiation | plastic bag | (with | using | used) ..2 $cord | $cord (around | round) | ceiling fan | (compression | pressure) (of | to | on) the neck | neck compression
        notAfter: (portrait+ | picture+ | photo+ | photograph+ | painting+ | banner+ | poster+ | ribbon+ | question+ | sign+ | plaque+ | lantern+ | shirt+ | jersey+) ..4
        notBefore: ..2 (portrait+ | picture+ | photo+ | banner+ | poster+ | ribbon+ | sign+ | lantern+ | point+ | flag+)
        with: $intent
        unless: $unmeant
      - match: hanged | hanging !(out | around | on | up | over) | noose | ligature
        with: $no-one-else | (inquest | coroner+ | cell) ...20 (hanged | hanging | ligature) | (hanged | ligature | noose) ...10 (cell | inquest | coroner+)
        unless: $excused | ~execute | execution+ | sentenced | point+

  poisoning:
    advice: Do not name the substance, or say where it came from or how it was taken.
    rules:
      - match:
          - (~poison | ~gas) $self
          - self-poisoning
          - (~consume | ~drink | ~swallow | ~ingest | ~take | ~gulp) (some | a | an | the | a (bottle | dose | quantity) of)? (suspected | unknown)? (poison | pesticide+ | insecticide+ | weedkiller | weed killer | herbicide | cyanide | rat poison | poisonous substance+)
          - ~bite (into | on | down on)? (a | the | $their) (cyanide | poison | suicide) (capsule | pill)
          - $meant ($swallow | ~inhale | ~breathe) ..4 ($poison | $gas)
        notBefore: up | with (junk | alcohol) | pill | ivy | residue+ | laced | contaminated | off | out
        unless: $excused | ~force | toddler+ | cattle | (dog+ | cat+) !walker | bird+ | animal+ | livestock | bee+ | fish | rats | contaminated | tainted | unknowingly | unwittingly | romeo | juliet
      - match: exhaust | (engine | motor) (was | still | left)? running
        with: (~find | ~discover) ..3 dead | body
        unless: $excused | snow | (keep | stay) warm | shot | stabbed | crash | leak+
      - match: $poison | poisoning | poisoned | $gas | ~inhale | inhalation | (engine | car | motor) (was | still | left)? running | (by | after) (ingesting | consuming | swallowing)  !(..3 ($medicine | alcohol))
        notBefore: station+ | company | bill+ | price+ | engineer+ | plant | industry | worker+ | factory | ban+ | attack+ | oven+ | firm | field+ | imbalance+
        notAfter: (drug | alcohol | food | opioid | medication)
        with: $intent
        unless: $unmeant

  drug-overdose:
    advice: Do not name the drug or the amount, or say how it was obtained.
    rules:
      - match:
          - $meant ,? (_ | _ _)? (~overdose | od)
          - $meant $swallow ..6 ($medicine | overdose)
          - overdose ..6 $meant
          - (~try | ~attempt | ~threaten) to overdose | self-administered _? (overdose | lethal | fatal)
          - ~inject $self with ..3 (lethal | fatal | deadly | overdose | $medicine ...3 $died)
          - ~take (a | an | another | the)? _? _? overdose
          - $swallow ..2 (lethal | fatal | deadly | massive | excessive) (dose | amount | quantity | number | cocktail | mix) of
          - (~swallow | ~down | ~take | ~consume) (a | an | the) (whole | entire | full)? (bottle | packet | box | handful+ | jar | strip) of ..2 $medicine
          - (~consume | ~overdose on) ..2 sleeping (pill+ | tablet+)
        notBefore: of (sunshine | sugar | caffeine | nostalgia | reality | cuteness)
        unless: $excused | recreational | toddler+ | ~force | (a | the | $their) dog | (gave | ~inject) ..2 (patient+ | victim+ | baby+) | (off | from) the shelf | ~steal | daily | every (day | morning)
      - match: >-
          ~overdose | od | ($swallow | with | using | used | of | on | by | ~stockpile | ~hoard) ..5 $medicine | $medicine (toxicity | intoxication | poisoning) | toxicity |
          (lethal | fatal | toxic) (dose+ | level+ | amount+ | injection | cocktail | combination) | ~inject $self | empty _? (bottle+ | packet+ | blister+)
        notAfter: (history | years | ~struggle | ~battle | addiction | addicted | ~stop | ~charge | ~accuse | ~treat | effect+ | trial+) ..2
        notBefore: addiction | abuse | use | problem+ | charge+ | dealer+ | dealing | company+ | trial+ | policy | for (depression | anxiety) | prevention
        with: $intent
        unless: $unmeant | $background ...20 (prescribed | been taking) | (been | was) (taking | prescribed | on) ...12 $background | (suicide+ (and | or | ,) _? overdose+) | overdoses (and | or | ,) suicide+

  fire:
    advice: Leave out the use of fire and any account or picture of the scene, even when the act was a protest.
    rules:
      - match:
          - (~set | ~light) $self (and ..4)? (on fire | alight | ablaze | afire | aflame | in flames)
          - ~set (fire | light) to ($self | $their own (body | clothes | clothing))
          - ~set (ablaze | afire | alight) $self | $hurl (on | onto | into) ..4 (pyre | flames | bonfire)
          - self-immolation+ | self ~immolate | self-immolator+ | (~immolate | ~torch | ~ignite) $self
          - ~burn $self (alive | to death) | ~douse ..3 and (~burn | ~light | ~set) $self
          - (~douse | ~drench | ~soak | ~cover) $self (in | with) (petrol | gasoline | kerosene | fuel | diesel | (a | an)? (flammable | inflammable) | (a | an)? accelerant)
          - ~pour ..3 (petrol | gasoline | kerosene | fuel | diesel | liquid | accelerant) (on | over) $self
        unless: $excused | $sport | politically | career | metaphorically | to keep ..2 warm
      - match: (~set | ~light) ($their | a | the) _? (car | home | house | flat | apartment | room | cell | clothes | clothing | bed | vehicle | body) (on fire | ablaze | alight) | (~set | ~start | ~light) (a | the)? (fire | blaze) | (by | with | using | in (a | the) _?) (fire | flames | blaze) | burns | burn injuries | ~burn (to death | alive | $self) | immolation | pyre
        notBefore: out | crew+ | service+ | department+ | station+ | surgeon+ | unit | chief | brigade | fighter+ | officials | and rescue
        with: $intent
        unless: $unmeant

  jumping:
    advice: Leave out the fall and the place. Naming a site can draw others to it.
    rules:
      - match:
          - (~jump | ~leap | $hurl) ((from | off | out) ..7)? $to-death
          - suicide (leap | jump | plunge)
        unless: $excused | $blaze | bungee | parachute+ | stunt+ | a dare | in (the | a) game
      - match:
          - (~plunge | ~dive) ((from | off | out) ..7)? $to-death
          - (death | fatal) (leap | jump | plunge) | ~die (after | in) a? (leap | jump) (from | off)
          - $hurl ((from | off | out of?) | (over | down) ..6 $height)
          - (~jump | ~leap) (from | off) (a | the)? $high-up (floor | storey | story)
          - $meant (~fall | ~drop | ~step | $leap) (from | off | out)
        unless: $excused | $escape | $sport | $blaze | (car | bus | vehicle | truck | lift | elevator | plane | climber+ | hiker+ | tourist+ | worker+ | toddler) ..3 ~plunge
      - match: (~jump | ~leap) (from | off | out of? | down from | over) ..7 $height
        notAfter: $figures ..2
        with: $died | $no-one-else | $despair | $reported | ~threaten | (~try | ~attempt | about) to (jump | leap) | survived | survives | critical | talked
        unless: $excused | $escape | $sport | $blaze | smoke
      - match:
          - ($leap | ~fall | ~step | ~drop | ~plummet | ~go) (from | off | out | over | down) ..7 $height
          - (by | after | before) (jumping | leaping) !(..1 (in | into | before | under | onto | on | to conclusions | at | ship | bail))
          - (~jump | ~leap) (<end> | from | off) | (~fall | ~plunge | ~plummet) ($to-death | <number> | from)
          - (the | a | his | her | fatal) (fall | plunge) (was | from | as | had)
        notAfter: $figures ..5 | ~survive a?
        notBefore: (per cent | percent | %) | <number> (per cent | percent | % | to | in) | grace | power | favour | favor
        with: $intent
        unless: $unmeant
      - match: ~climb ..3 (railing+ | barrier+ | parapet | guardrail | ledge) ..4 (and | before) (~jump | ~leap | ~let go)
        unless: $excused | $escape | $sport | pitch | field | stage | fan+ | queue
      - match: (fall | fell | fallen | plunge | plunged) ..2 (from | off) ..6 $height
        with: $meant
        unless: $excused | ~push

  wounding:
    advice: Leave out the injuries and what caused them.
    rules:
      - match:
          - (~slit | ~slash | ~cut | ~open | ~sever | ~slice) open? ($their | both $their? | own) own? (left | right)? (wrists | veins)
          - (~slit | ~slash) ($their | own) own? (left | right)? (wrist | vein)
          - (~slit | ~slash | ~cut | ~slice) ($their own | own) (throat | neck | wrist | vein | artery)
          - (~stab | ~knife | ~disembowel | ~impale) $self
          - ~turn (the | a | $their) _? $blade on $self | ~bleed to death ..2 $meant (~cut | ~slash | ~wound) $self
          - (~plunge | ~drive | ~thrust) ..3 $blade into $their own
          - self-inflicted ,? _? (stab | knife | cut+ | laceration+ | incised | slash | sharp)
        notBefore: in the (back | foot) | with (a | an | the) (pen | pencil | fork | needle)
        unless: $excused | attacker+ | assailant+ | (on | with) (broken | the | a)? glass | politically | economically | party | industry | no intent | to cope
      - match: ~fall (on | upon) $their own? sword
        with: $died
        unless: ~resign | ~quit | ~step down
      - match: >-
          $blade | (~slit | ~slash | ~cut | ~sever | ~open | wound+ | injury+ | laceration+ | incision+) ..4 (wrist+ | throat | vein+ | artery+ | neck) | (~cut | ~slash) $self !off |
          stab wound+ | by stabbing | ~bleed (to death | out) | blood loss | loss of blood | exsanguination | sharp force
        notBefore: crime | edge | attack+
        with: $intent
        unless: $unmeant

  drowning:
    advice: Leave out how the person died, and do not name the water or the spot.
    rules:
      - match: ~drown $self
        notBefore: >-
          (in | with) $their? (work | paperwork | debt | sorrow+ | grief | tears | alcohol | drink | booze | whisky | wine | music | books | studies |
          self-pity | cologne | perfume | detail+ | data | distraction+ | (a | the) bottle | a sea of)
        unless: $excused
      - match:
          - $meant (~drown | (~enter | (~walk | ~wade | ~drive | ~swim | ~go | $leap) out? (into | to)) ..3 $water)
          - $hurl (into | in) ..4 $water | $hurl overboard
          - (~weigh | ~weight) $self down | ~fill $their ..2 pockets with (stones | rocks)
        unless: $excused | $escape | $sport
      - match: (~jump | ~leap) ..5 (into | in) ..4 $water
        with: $despair | allegedly | into (a | the)? _? well | with (her | his) ..2 (child+ | kid+ | daughter+ | son+ | baby) | $no-one-else
        unless: $excused | $escape | $sport
      - match: >-
          ~drown !(in (debt | work | grief | sorrow) | out | $their sorrows) | ($leap | ~walk | ~wade | ~drive | ~swim | ~go | ~step) ..5 (into | in | out to) ..4 $water | ~enter ..3 $water |
          ($leap | ~go) overboard | immersion | (body | bodies | remains) ..6 (from | in | out of) ..3 $water | $leap into the? <capitalised> |
          (~pull | ~rescue | ~recover | ~fish) ..2 (from | out of) ..3 $water
        notAfter: $relative (had | who)?
        notBefore: ..4 accident
        with: $intent
        unless: $unmeant

  transportation:
    advice: Leave out the vehicle, the line and the station. Say only that a person died.
    rules:
      - match:
          - ($hurl | ~jump | ~leap) ..4 (in front of | before | under | beneath | into the path of) ..5 $vehicle
          - $hurl (on | onto | on to | across) ..3 $tracks
          - (~lie | ~lay) ($self | $their head)? down? (on | across) ..3 (track+ | railway+ | railroad+ | rails)
          - $meant (~step | ~walk | ~run | ~stand | ~jump | ~lie | ~sit | ~place $self | ~put $self | ~move) ..3 (in front of | into the path of | in the path of | into | onto | on) ..4 ($vehicle | $tracks | road | the <capitalised>)
          - (~stand | ~kneel | ~crouch) in the path of ..3 (train | tram | express)
          - $meant (~drive | ~crash | ~steer | ~swerve) ..4 (off ..3 $height | into ..2 (tree | wall | pillar))
          - (rail | railway | train | subway | metro | vehicular) suicide
        notBefore: queue | line of
        unless: $excused | $escape | $sport | protester+ | activist+ | ~protest | ~block | insurance | debris | branch+ | tree+ ..3 (lay | lying) | deer | wave down | flag | ~rob | robber+
      - match: (~step | ~walk | ~run | ~stand | ~lie | ~sit) (out | down)? (in front of | (into | in) the path of | on ..2 $tracks) ..4 $vehicle?
        with: $despair | (inquest | coroner+) | $no-one-else
        unless: $excused | $escape | unaware | headphones | phone | distracted | drunk | without looking | (not | never) (see | hear | look) | crossing | child | toddler
      - match:
          - (in front of | before | under | beneath | (into | in) the path of) (a | an | the | oncoming | moving | running | speeding) ..4 $vehicle
          - (~hit | ~strike | ~run over | ~kill | ~crush | ~mow down | ~knock down | by) by? (a | an | the)? ..3 (train+ | tram+ | locomotive | lorry | truck | bus | express)
          - (~hit | ~strike | ~run over) by ..3 $vehicle
          - (~walk | ~step | ~jump | ~leap | ~lie | ~stand | ~sit | ~park | ~climb | ~go | ~run | ~wander | ~die | death | body | ~find | life | suicide | $self) ..3 (on | onto | on to | into | across) (..3 ($tracks | traffic) | the line)
          - ($leap | ~step) (off | from) ..2 platform
          - (~drive | ~crash | ~steer | ~ram | ~swerve | ~veer) ..5 (into | off | head-on | over) | (by | after) crashing | (car | vehicle) (crash | collision) | (crash | collision) (was | as)
        notAfter: (~drive | ~leave) (him | her | them)
        notBefore: ..2 (driver+ | station+ | company | operator+ | stop | park | despair | depression | debt | the edge | that killed)
        with: $intent
        unless: $unmeant | $background

  ritual:
    advice: Leave out the rite, and do not present the death as honourable or chosen with dignity.
    rules:
      - match:
          - (~commit | ~perform | ~attempt | by | through | ~choose | ~carry out | ~undertake | ~observe | act of) ..2 (seppuku | hara-kiri | harakiri | sati | santhara | sallekhana)
          - ritual (suicide | disembowelment | self)
          - (~fast | ~starve) $self (to | unto) death | ~fast (to | unto | until) ..1 (death | died)
        notAfter: (party | team | government | company | firm | club | side | defence | defense | hosts | visitors | batsmen) (has | had | have | is | was)?
        unless: (political | electoral | economic | financial | career | commercial | defensive) (seppuku | hara-kiri | harakiri) | ~threaten | (~launch | ~begin | ~start | ~announce | ~go on) ..2 fast | ~call off | (on | ~end $their) a? fast | $excused
      - match: seppuku | hara-kiri | harakiri | fasting | (a | the | ritual | religious | final) fast <end> | starvation | ~starve | (~refuse | ~stop | ~give up) ..2 (food | eating | to eat) | ritual | rite
        with: $intent | $meant ...10 $died | until (he | she | they) died
        unless: $unmeant | funeral | memorial | mourning

  other:
    advice: Leave out the means. An unusual method is the likeliest to be copied.
    rules:
      - match:
          - ($hurl | ~jump | ~leap) (into | in) ..4 (volcano | crater | lava | furnace)
          - (~electrocute $self | self-electrocution)
          - (~put | ~stick | ~place) $their head (in | into | inside) ..2 oven
          - aircraft-assisted suicide | suicide by (pilot | aircraft | plane)
          - (pilot | copilot) ..4 $meant (~crash | ~fly | ~down | ~bring down)
        unless: $excused | $escape | $sport
      - match:
          - volcano | crater | lava | gas oven | oven | ~electrocute | electrocution | (live | high tension | high voltage | power | electric) (wire+ | line+ | cable+) | hypothermia | ~freeze to death | explosive+ | grenade | ~blow $self up
          - (~crash | ~fly | ~down | ~steer | ~bring down | ~dive | $leap (from | out of)) ..4 (aircraft | plane | aeroplane | airplane | jet | helicopter | airliner) | (aircraft | plane | helicopter) crash
        with: $intent
        unless: $unmeant | bomber+ | terrorist+ | militant+
      # These frames name a means, though no list here has it.
      - match:
          - (suicide | suicide attempt | $fatal-act) ,? by (means of)? (allegedly | deliberately)? !(the | a | an | $their | then | now | <number> | <capitalised>) <VERB>
          - $fatal-act (at | in | on | near) ..4 by !(the | a | an | $their | then | now | <number> | <capitalised>) <VERB>
          - (~light | ~swallow | ~drink | ~inject | ~inhale | ~seal) (a | an | the | some) ..8 to $fatal-act
          - (~commit | ~attempt | ~die by) suicide by !(the | a | an | $their | then | now | <number> | <capitalised> | morning | evening | age) _
          - (suicide | $fatal-act) (using | by means of) (a | an | the | $their) _
          - $fatal-act with (a | an) !(note | letter | friend+ | heavy | sense | history | final | suicide | $relative | <capitalised>) _
          - ~use (a | an | the | $their | some) ..4 to $fatal-act
          - (~jump | ~leap | ~climb | ~step | ~walk | ~swallow | ~drink | ~inject | ~throw) (into | in front | off | on to | onto | under | a | an | some | $self) ..6 (in order | in (a | an) _? (attempt | bid | effort) | intending | meaning)  to $fatal-act
          - (~intend | ~mean) to ($fatal-act | die) when (he | she | they) !(was | were | left | wrote | said | went)
        notBefore: ..3 (awareness | money | funds | support | help | staff | training | people | men | women)
        unless: $unmeant
        fallback: true
