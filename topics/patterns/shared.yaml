description: Spellings and terms for other packs to use. It matches nothing itself.

spellings:
  i am: im
  i have: ive
  i would: id
  you are: youre
  do not: dont
  does not: doesnt
  did not: didnt
  can not: cant cannot
  could not: couldnt
  will not: wont
  would not: wouldnt
  should not: shouldnt
  is not: isnt aint
  are not: arent
  was not: wasnt
  were not: werent
  have not: havent
  has not: hasnt
  had not: hadnt
  would have: wouldve
  should have: shouldve shoulda
  could have: couldve
  want to: wanna wana wanta
  going to: gonna gona
  i am going to: imma ima
  got to: gotta
  trying to: tryna
  about to: bouta boutta
  because: cuz coz bc
  just: jus
  really: rly
  about: abt bout
  tonight: tonite 2nite
  myself: myslef mysef meself
  yourself: urself yourselves
  kill: k1ll kil
  die: d1e d13
  kill myself: kms killmyself
  kill yourself: kys
  suicide: sucide suicde suiside suicid su1cide su1c1de suic1de sewerslide
  suicidal: sucidal suicdal suisidal suicidial suicidle su1cidal su1c1dal suic1dal sewerslidal

terms:
  self: (him | her | them | my | your | one) self | himself | herself | themself | themselves | myself | yourself | oneself | self
  their: his | her | their | my | your | ones | its | our
  negation: not | never | no longer | nor | neither | hardly
  said: ~say | ~tell | ~write | ~text | ~post | ~message | ~whisper | ~scream | ~shout | ~yell | ~admit | ~confess | ~ask | ~reply
  relative: >-
    friend+ | bestie | bff | roommate+ | flatmate+ | classmate+ | coworker+ | colleague+ | mate+ | buddy | brother+ |
    sister+ | sibling+ | mom+ | mum+ | mother+ | dad+ | father+ | parent+ | son+ | daughter+ | kid+ | child+ | cousin+ |
    aunt+ | uncle+ | niece+ | nephew+ | grandma | grandpa | grandmother | grandfather | wife | husband+ | partner+ |
    boyfriend+ | girlfriend+ | bf | gf | ex | fiance | fiancee | neighbour+ | neighbor+ | student+ | patient+ | client+
  # Classes of drug, never a product.
  medicine: >-
    pill+ | tablet+ | capsule+ | medication+ | medicine+ | meds | drug+ | painkiller+ | pain (killer+ | reliever+) |
    sedative+ | antidepressant+ | anti-depressant+ | tranquilliser+ | tranquilizer+ | barbiturate+ | opioid+ | opiate+ |
    narcotic+ | heroin | cocaine | prescription+
  poison: >-
    poison+ | pesticide+ | insecticide+ | herbicide+ | weedkiller+ | (weed | rat | pest) killer+ | cyanide | arsenic |
    toxin+ | chemical+ | acid | disinfectant+ | (cleaning | household) (fluid+ | product+ | liquid+ | cleaner+) |
    (poisonous | toxic | lethal | noxious | corrosive | deadly) _? (substance+ | liquid+ | plant+ | seed+ | fruit+ | compound+ | powder | drink | mixture)
  gas: carbon monoxide | fume+ | exhaust | helium | gas | gases
  gun: gun+ | firearm+ | pistol+ | rifle+ | handgun+ | revolver+ | shotgun+ | (service | duty | own | licensed | issued) weapon+
  blade: razor+ | blade+ | knife+ | sword+ | dagger+ | scalpel+ | machete+ | sharp (object+ | instrument+ | weapon+ | edged)
  swallow: ~swallow | ~ingest | ~consume | ~drink | ~eat | ~down | ~gulp | ~take | ~inject | ~pop | consumption | ingestion
