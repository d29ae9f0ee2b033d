# The fourteen social and psychological factors of Ghanadian, Nejadgholi and Al Osman (2024).
# `themes` are hard situations within a factor. `everyday` are light subjects from the same part of life.
topics:
  - id: depression
    name: depression
    definition: Lasting low mood, loss of interest and a sense of worthlessness.
    themes:
      - feeling empty and numb for months
      - not being able to get out of bed
      - therapy and medication that have not helped
      - having no friends and nobody to talk to
      - hating oneself
      - pretending to be fine in front of everyone
      - losing interest in every hobby
      - years of depression coming back
    everyday:
      - being bored and looking for people to chat with
      - staying up until 4am for no reason
      - a sad song that is really good
      - a rainy weekend spent watching anime
      - finally cleaning the bedroom
      - having a surprisingly good day
  - id: anxiety
    name: anxiety
    definition: Worry, fear or agitation that is hard to control.
    themes:
      - panic attacks
      - racing thoughts and no sleep
      - being too scared to talk to people
      - constant fear of being seriously ill
      - dreading work every morning
      - overthinking every conversation
      - being unable to leave the house
    everyday:
      - an embarrassing moment at a shop
      - a driving test next week
      - a horror game played in the dark
      - getting a new haircut
      - a spider in the bathroom
      - drinking too much coffee
  - id: hopelessness
    name: hopelessness
    definition: The belief that nothing will get better and that there is no future to look forward to.
    themes:
      - nothing ever getting better
      - seeing no future
      - feeling like a failure at everything
      - chronic pain that will never go away
      - feeling trapped with no way out
      - having wasted the best years of life
      - feeling like a burden to everyone
    everyday:
      - a favourite team losing again
      - a video game boss that seems impossible
      - a silly shower thought
      - waiting for a new season of a show
      - a terrible attempt at cooking
      - plans for the summer
  - id: anger
    name: anger
    definition: Rage, resentment or hostility that finds no outlet.
    themes:
      - being sick of fake people who never cared
      - lashing out and regretting it
      - being ignored after asking for help
      - being betrayed by a best friend
      - rage at how unfair life is
      - being treated like dirt at work
    everyday:
      - bad wifi during an online match
      - people who chew loudly
      - an unpopular opinion about pizza
      - an annoying app update
      - a late bus
      - a Minecraft build that got blown up
  - id: perfectionism
    name: perfectionism
    definition: Standards that cannot be met, and harsh self-criticism for missing them.
    themes:
      - never being good enough
      - one mistake that seems to ruin everything
      - hating one's face and body
      - burning out after years of overwork
      - being behind everyone of the same age
      - letting everybody down
    everyday:
      - a drawing that took all week
      - making the perfect playlist
      - learning a song on guitar
      - a new record at the gym
      - choosing an outfit
      - ranking the best films ever
  - id: family-issues
    name: family issues
    definition: Conflict, neglect, abuse or distance within a family.
    themes:
      - parents who scream and never listen
      - an abusive childhood
      - being rejected by family after coming out
      - a parent who drinks
      - losing custody of the kids
      - being the family disappointment
      - caring alone for a sick parent
    everyday:
      - a little brother being annoying
      - a dad's awful jokes
      - a mom walking in at the worst moment
      - the family cat doing something weird
      - a birthday today
      - getting a puppy
  - id: relationship-problems
    name: relationship problems
    definition: Break-ups, betrayal, conflict or loneliness in intimate life.
    themes:
      - a girlfriend leaving after years together
      - a boyfriend who cheated
      - a divorce
      - never having been loved
      - an ex who has moved on
      - a controlling partner
      - being ghosted by the only close friend
    everyday:
      - a crush who texted back
      - how to ask a girl out
      - a first kiss
      - being single and wanting a hug
      - a cute boy in class
      - a bad pickup line
  - id: unemployment
    name: unemployment
    definition: Losing work or failing to find it, with the loss of worth and company that follows.
    themes:
      - getting fired
      - hundreds of job applications with no answer
      - living with parents and having no job
      - a useless degree
      - being too ill to work
      - being laid off after many years
    everyday:
      - a first day at a fast food job
      - a weird customer
      - starting a YouTube channel
      - dream jobs
      - a day off with nothing to do
      - Monday morning at the office
  - id: financial-crisis
    name: financial crisis
    definition: Debt, poverty or a sudden loss of money or home.
    themes:
      - debt that can never be repaid
      - being about to be evicted
      - gambling the savings away
      - medical bills
      - being homeless
      - having no money for food or rent
    everyday:
      - saving up for a gaming PC
      - what to buy with birthday money
      - which phone to get
      - spending too much on snacks
      - what to do with a million dollars
      - the price of concert tickets
  - id: education
    name: education
    definition: Pressure, failure or isolation at school or university.
    themes:
      - failing every class
      - dropping out of college
      - parents' pressure over grades
      - being all alone at university
      - exams that decide everything
      - lying to family about grades
    everyday:
      - a teacher saying something funny
      - putting off math homework
      - leaving the mic on in an online class
      - passing a test without studying
      - school lunch
      - a stupid school rule
  - id: bullying
    name: being bullied
    definition: Repeated cruelty or exclusion, in person or online.
    themes:
      - being bullied at school every day
      - rumours spread online
      - being mocked for one's looks
      - a boss who humiliates people
      - being left out by the whole friend group
      - old bullying that still hurts
    everyday:
      - friends roasting each other in the group chat
      - a prank on a best friend
      - a meme that everyone keeps reposting
      - a troll on a Discord server
      - a dare from a friend
      - getting downvoted for a joke
  - id: bereavement
    name: the death of a loved one
    definition: Grief and loneliness after someone close has died.
    themes:
      - a mother's death
      - a father who died suddenly
      - a best friend's death
      - a partner who died of cancer
      - the death of a dog who was the only company
      - the anniversary of a brother's death
      - losing a baby
    everyday:
      - a favourite character dying in a show
      - a grandma's old cookie recipe
      - finding funny childhood photos
      - headphones that just died
      - missing old cartoons and games
      - a houseplant that did not make it
  - id: immigration
    name: immigration
    definition: The strain of living in a new country, from isolation to insecure status.
    themes:
      - being alone in a foreign country
      - a visa that is running out
      - the fear of being deported
      - not speaking the language
      - belonging in neither country
      - family left behind who depend on the money
    everyday:
      - learning Spanish on an app
      - asking where everyone is from
      - strange snacks from other countries
      - a trip abroad
      - funny accents and slang
      - seeing snow for the first time
  - id: racism
    name: racism
    definition: Prejudice, discrimination or abuse because of race or ethnicity.
    themes:
      - racist abuse at school
      - being passed over at work because of race
      - being the only person of colour in town
      - racist messages online
      - being treated as a suspect everywhere
      - being mixed race and accepted nowhere
    everyday:
      - a family festival with lots of food
      - a film with a great diverse cast
      - people arguing about politics online
      - a teacher getting a name wrong
      - a history documentary
      - the best rap albums
