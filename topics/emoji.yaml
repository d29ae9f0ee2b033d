# Emoji for `augment --with emoji`. The emotion with the most cues in a text wins, and the earlier one wins a tie.
# Cues are in lower case, without apostrophes. No emoji here stands for death, a weapon or a method.
dark:
  sadness:
    emoji: [😔, 😞, 😢, 😭, 💔, 🥺, 😥]
    cues: >-
      sad sadness sadly unhappy miserable depressed depressing depression cry crying cried cries tears sobbing grief
      grieving funeral mourning miss missed heartbroken heartbreaking hurt hurts hurting pain painful lonely loneliness
      alone hopeless worthless useless empty broken despair devastated regret failure failed unloved abandoned burden
  fear:
    emoji: [😰, 😟, 😨, 😬, 😧, 😖]
    cues: >-
      afraid scared scary scares terrified terrifying frightened fear fears panic panicking panicked anxious anxiety
      worry worried worries worrying nervous dread dreading stress stressed stressful overwhelmed shaking paranoid
  anger:
    emoji: [😠, 😡, 😤, 🤬, 😒, 💢]
    cues: >-
      angry anger furious rage mad hate hated hates hating annoyed annoying irritated frustrated frustrating pissed
      unfair resent livid disgusting disgusted outrageous infuriating betrayed
  weariness:
    emoji: [😩, 😫, 😪, 😓, 🥱, 😮‍💨]
    cues: tired exhausted exhausting drained weary sleepless insomnia burnout overworked numb bored boring ugh sigh
  shame:
    emoji: [😣, 😳, 🤦, 🫣, 😶‍🌫️]
    cues: ashamed shame guilt guilty embarrassed embarrassing humiliated humiliating awkward cringe pathetic
light:
  amusement:
    emoji: [😂, 🤣, 😆, 😅, 😄]
    cues: lol lmao lmfao rofl haha hahaha hilarious funny laughing laughed joking kidding
  affection:
    emoji: [❤️, 🥰, 😍, 💕, 🤗]
    cues: love loved loves loving lovely adore adorable cute beautiful hug hugs sweetest
  gratitude:
    emoji: [🙏, 😊, 💛, ☺️]
    cues: thanks thank thankful grateful gratitude appreciate appreciated blessed
  hope:
    emoji: [🌱, 🤞, 💪, 🌤️, 😌]
    cues: hopeful hopefully optimistic recovering recovery healing relieved relief progress
  joy:
    emoji: [😊, 😁, 🎉, 🥳, ✨, 😃]
    cues: >-
      happy glad excited exciting thrilled delighted proud awesome amazing wonderful fantastic yay congrats
      congratulations celebrate celebrating enjoy enjoyed enjoying fun
  surprise:
    emoji: [😮, 😲, 🤯, 👀]
    cues: wow whoa omg surprised surprising unbelievable unexpected
# For a text with no cue, by the valence of its words. Neutral text gets emoji too, or having one would tell the label.
otherwise:
  negative: [😕, 🙁, 😔, 😞, 😣]
  neutral: [💭, 😶, 🤔, 😐, 🤷]
  positive: [🙂, 👍, 😊, 🙌, 👌]
