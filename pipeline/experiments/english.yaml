description: the English model to use
language: en

train: [multilexnorm/en/train, multilexnorm/en/dev, li2015]
unlabelled: sentiment140
tests:
  multilexnorm-en: multilexnorm/en/test
  clean-prose: {data: gorman2021/expanded, task: clean}

language_model:
  order: 3
  min_counts: [1, 2, 2]

best:
  case: keep
  forbid_slurs: true
  leading_sets: 2
