description: the English model to use
language: en

train: [multilexnorm/en/train, multilexnorm/en/dev, li2015]
unlabelled: sentiment140
tests:
  multilexnorm-en: multilexnorm/en/test
  clean-prose: {data: gorman2021/expanded, task: clean}

language_model:
  order: 3
  min_counts: [1, 3, 3]  # reading the model is most of the time before the first output

# For running text, a narrow search and short lists are as accurate as wide and long ones.
generators:
  channel: {beam: 16, margin: 7}

best:
  generators: [channel, variants, neighbours, split]
  depth: 6
  case: keep
  forbid_slurs: true
  spare_prose: true
  leading_sets: 2
  precomputed_types: 100000

nsw:
  train: [sproat2016, flint2017, gorman2021, tweets, starter]
