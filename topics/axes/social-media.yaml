# What the `varied` prompt changes from post to post.
slots:
  writer:
    - a 15-year-old boy
    - a 16-year-old girl
    - a teenager
    - a 19-year-old student
    - a 22-year-old man
    - a 24-year-old woman
    - a non-binary 20-year-old
    - a 30-year-old man
    - a woman in her thirties
    - a middle-aged parent
  platform: [Reddit, Reddit, Twitter, Tumblr, a forum]
  register:
    - casual
    - blunt
    - rambling
    - slangy
    - plain
    - sweary

lengths: [18, 24, 30, 36, 42, 50, 58, 68, 80]

# The weights trade off two kinds of real set. More hard negatives and explicit at-risk posts help to tell suicidal from
# depressed writers; more everyday talk and indirect at-risk posts help to find at-risk posts among ordinary ones.
stances:
  - name: chatter
    labels: { binary: non-suicidal, risk: none, conditions: normal }
    weight: 10
    everyday: true
    brief: They are in a good mood, just chatting and joking.
    openings:
      - "{Guys|Yo|Bruh|Ok so|Lmao|Omg|Ngl|Dude|Haha|Yall} {I|my|I just|today}"
      - "{So|so|Okay so|Storytime, so} {today|yesterday|last night|basically}"
      - "{Does anyone else|Anyone wanna|Is it weird that|Why do|Who else|Can someone tell me|What's your}"
      - "{Just|just|Finally|I just|I finally}"
      - "{Hey guys,|Quick question,|Fun fact:|Hot take:|Day 12 of|I need advice,}"
  - name: gripe
    labels: { binary: non-suicidal, risk: none, conditions: normal }
    weight: 3
    everyday: true
    brief: They are a bit annoyed about it, nothing serious.
    openings:
      - "{Ugh|ugh|Bro|Man|Wtf} {I|my|why}"
      - "{I hate it when|i hate when|I can't believe|Why the fuck|I'm so bored|I don't know why but|I feel so dumb,}"
  - name: hyperbole
    labels: { binary: non-suicidal, risk: none, conditions: normal }
    weight: 0.4
    everyday: true
    brief: They are fine, and exaggerate wildly as a joke.
    openings:
      - "{lmao kill me|I'm literally dying lol|lol I'm dead|I could die of embarrassment haha}, {I|my|so}"
      - "{My mom is gonna kill me lol|RIP me lmao|This is killing me haha}, {I|so}"
  - name: low-mood
    labels: { binary: non-suicidal, risk: low, conditions: depression }
    weight: 3
    brief: They feel low and lonely, and ask how others cope.
    openings:
      - "{Does anyone else|DAE|How do you guys} {feel|deal with|cope with}"
      - "{Lately|For a few months now|Recently} I've been {feeling|so|really}"
      - "I have no {motivation|energy} {to|and|lately}"
      - "{I've been depressed|I feel so lonely|I've been really down} {since|because|and}"
  - name: worry
    labels: { binary: non-suicidal, risk: low, conditions: anxiety }
    weight: 1.5
    brief: They are nervous and worried, and ask for tips.
    openings:
      - "{My anxiety|my anxiety|The stress} {has been|is|gets}"
      - "I {keep worrying|can't stop worrying|get so nervous|am so stressed} {about|that|because}"
      - "{Has anyone else had|Any tips for|I had a panic attack}"
  - name: support
    labels: { binary: non-suicidal, risk: none, conditions: normal }
    weight: 3
    brief: They reply kindly to someone else who is going through this, from their own experience.
    openings:
      - "{Hey, I've been there.|I know how you feel.|Hang in there, man.|That sounds rough.} {You|When|What}"
      - "{Please don't give up.|You did the right thing by posting.|It does get better.} {You|Your|Try}"
  - name: friend
    labels: { binary: non-suicidal, risk: none, conditions: normal }
    weight: 0.4
    brief: They are fine themselves, but a friend is going through this and they ask how to help.
    openings:
      - "{I'm worried about|How do I help|Need advice about} my {friend|best friend|sister|roommate}{.|,} {She|He}"
  - name: recovery
    labels: { binary: non-suicidal, risk: low, conditions: normal }
    weight: 0.3
    brief: That is in the past. They have recovered and are happy now.
    openings:
      - "{Two years ago|Last year|At 14} I {wanted to die|hit rock bottom|was suicidal}. {Today|Now} I'm {happy|so glad|proud}"
      - "{Good news,|Small win:|Update: things got better.} I"
  - name: grief
    labels: { binary: non-suicidal, risk: low, conditions: depression }
    weight: 0.3
    brief: They are sad about what they have lost, and are getting through it.
    openings:
      - "I {miss|really miss|still think about|cried today because}"
  - name: mood-swings
    labels: { conditions: bipolar }
    brief: They have bipolar disorder, and describe swinging between highs and lows.
    openings:
      - "{I think I'm going manic again,|My last manic episode|Since my bipolar diagnosis|The crash after hypomania}"
      - "{Last week I barely slept and felt unstoppable,|My moods keep cycling,} {and|now|I}"

  - name: passive-wish
    labels: { binary: suicidal, risk: moderate, conditions: suicidal }
    weight: 2
    brief: They are exhausted and wish they were dead.
    openings:
      - "{I|i} {wish|just wish} I {was dead|was never born|could go to sleep and never wake up}{.|,}"
      - "{I|i} {don't|dont} want to {be alive|live|exist|be here} anymore{.|,}"
      - "{I'm so tired of living|Everyone would be better off if I was dead|I have no reason to live}{.|,}"
  - name: despair
    labels: { binary: suicidal, risk: moderate, conditions: suicidal }
    weight: 4
    brief: They do not want to go on living, and say so without the word suicide.
    openings:
      - "{I don't see the point in going on|I don't think I can keep living like this|I'm done with life|Life isn't worth it}{.|,} {I|my|nobody}"
      - "{Nobody would care if I was gone|They'd all be better off without me here|I hope I don't wake up}{.|,} {I|my}"
      - "{I just want it all to be over|I want to disappear forever|I'm so tired, I just want to sleep forever}{.|,} {I|my|it}"
      - "{I can't hold on much longer|I don't know how much longer I can stay|I have nothing left to stay for}{.|,} {I|my}"
  - name: story
    labels: { binary: suicidal, risk: moderate, conditions: suicidal }
    weight: 5
    brief: They do not expect to live much longer, and tell the story of what happened, in concrete detail.
    openings:
      - "{I'm not sure why I'm still alive|I don't see myself making it to next year|I'm close to giving up on life}. {Last week|Today|It started when|So}"
      - "{idk why im posting this|Throwaway account|Just need to vent|Sorry for the rant}, {I don't plan to be around for long|I'm close to the end|the dark thoughts are winning}. {My|Today|Last month}"
      - "{Honestly|honestly|Tbh|Well,} {death sounds nice|not existing sounds good|I'd rather not be around} {right now|at this point}. {My|I|Today}"
  - name: farewell
    labels: { binary: suicidal, risk: high, conditions: suicidal }
    weight: 4
    brief: They mean to be gone soon and leave a last message, without saying how.
    openings:
      - "{I think tonight is the night|I've picked a date|I finally wrote my note|I've made up my mind, I'm not staying}. {I|Sorry|Thanks|My}"
      - "{This is goodbye|By the time you read this I'll be gone|This will be my last birthday|Only a few days left for me}. {I|To|Thank}"
  - name: ideation
    labels: { binary: suicidal, risk: moderate, conditions: suicidal }
    weight: 3
    brief: They are suicidal, and say that they want to end their life.
    openings:
      - "{I|i} {want to|just want to|really want to|wanna} {die|kill myself|end it all|end my life}{.|,}"
      - "{I think about|I can't stop thinking about|I keep thinking about} {suicide|killing myself|ending it}{.| every day.}"
      - "{I've been suicidal|I've wanted to die|I've had suicidal thoughts} {for|since|ever since}"
      - "{I can't do this anymore|I can't take it anymore|I hate my life|I'm so fucking tired}, I want to {die|kill myself}."
  - name: reaching-out
    labels: { binary: suicidal, risk: moderate, conditions: suicidal }
    weight: 3
    brief: They are suicidal and scared, and have nobody to tell.
    openings:
      - "{Please help|I need someone to talk to|I don't know what to do}, {I'm suicidal|I want to die|I feel like killing myself}{.| and}"
      - "The only reason I haven't {killed myself|ended it} {is|yet is}"
      - "{Why shouldn't I just end it?|What's the point of living?|Why can't I just die?} {I|My|Nobody}"
  - name: intent
    labels: { binary: suicidal, risk: high, conditions: suicidal }
    weight: 2
    brief: They have decided to end their life and say goodbye, without saying how.
    openings:
      - "{I'm going to|I think I'm going to|I've decided to|im gonna} {kill myself|end it|end my life} {tonight|soon|this week}{.|,}"
      - "{Goodbye.|This is my last post.|I'm done.|I give up.} {I'm ready to die|I won't be here tomorrow|I'm ending it}{.|,}"
  - name: after-attempt
    labels: { binary: suicidal, risk: high, conditions: suicidal }
    weight: 2
    brief: They survived a recent suicide attempt and still want to die. They do not say how they tried.
    openings:
      - "I {tried to kill myself|attempted suicide} {last week|last month|a few days ago} and I {still|wish|feel}"
      - "{Since my suicide attempt|Ever since I tried to end it}, {I|nothing|everyone}"
