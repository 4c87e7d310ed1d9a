description: a small normalizer for the tests
language: en
train: [starter/train, starter/pairs-train]
unlabelled: starter/train
tests:
  words: {data: starter/pairs-test, task: words}
  sentences: {data: starter/dev, task: sentences}
  messages: starter/dev
folds: 2
best:
  generators: [channel, neighbours, split]
  case: keep
  forbid_slurs: true
  precomputed_types: 300
  settled_types: 600
nsw:
  train: starter
