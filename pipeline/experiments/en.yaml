description: the built-in English model
language: en
compact: true

train: [everyday/train, starter/train, everyday/shortenings, everyday/misspellings, starter/pairs-train]
unlabelled: [chitchat/most, articles/few]
clean: [chitchat/tidy, articles/most]
tests:
  everyday: everyday/test
  misspellings: {data: everyday/misspellings-test, task: words}

folds: 3
language_model:
  min_counts: [2, 2, 2]

generators:
  channel: {beam: 16, margin: 7.5, keyboard_slips: 8000}

best:
  generators: [channel, variants, split, listed, confusable, unstretched]
  evidence: [counts, word_facts, general_trigrams, text_trigrams, class_trigrams]
  depth: 6
  case: keep
  forbid_slurs: true
  skip: [profanity]
  planted: 60000
  capacity: large
  precomputed_types: 100000
  settled_types: 200000

nsw:
  train: starter
