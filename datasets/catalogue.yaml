# Real datasets that `understudy fetch` downloads on demand. None of their text ships with Understudy.
cssrs500:
  description: 500 Reddit users, labelled by psychiatrists with the Columbia Suicide Severity Rating Scale.
  credit: >-
    Gaur et al., Knowledge-aware Assessment of Severity of Suicide Risk for Early Intervention, WWW 2019.
    https://zenodo.org/record/2667859
  licence: CC BY 4.0
  scheme: risk
  columns: { text: [Post], label: Label, group: User }
  files:
    - url: https://raw.githubusercontent.com/manasgaur/Knowledge-aware-Assessment-of-Severity-of-Suicide-Risk-for-Early-Intervention/d7732d3dc42f4c7668f65826b2a4d07bd67041f6/anonymized_dataset/500_Reddit_users_posts_labels.csv
      sha256: 7be0336be18f5b198f260b46fccab7abf7ddb4dd593c7b57829f7f9a7d765b24

sdcnl:
  description: Reddit posts, labelled by where they were posted (r/SuicideWatch or r/depression).
  credit: Haque et al., ICANN 2021. https://github.com/ayaanzhaque/SDCNL
  licence: none stated
  scheme: binary
  columns: { text: [title, selftext], label: is_suicide, group: author }
  files:
    - url: https://raw.githubusercontent.com/ayaanzhaque/SDCNL/ddf995aabd028657385cac6cee92c5d53774992d/data/training-set.csv
      sha256: eea753b9376ef0573328ee777271247293b0badaee83f481c624277b25850dfa
      part: train
    - url: https://raw.githubusercontent.com/ayaanzhaque/SDCNL/ddf995aabd028657385cac6cee92c5d53774992d/data/testing-set.csv
      sha256: d6725b9c930c4b52367b9ad9ea74d0d33fc75f74edfad111f0220f9df5044ee8
      part: test
