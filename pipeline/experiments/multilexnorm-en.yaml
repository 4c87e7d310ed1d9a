description: MultiLexNorm English by its own conventions, like the published systems
language: en

train: [multilexnorm/en/train, multilexnorm/en/dev]
unlabelled: sentiment140
tests:
  multilexnorm-en: multilexnorm/en/test

language_model:
  order: 3
  min_counts: [1, 2, 2]

best:
  generators: [channel, variants, neighbours, split, listed, unstretched]
  evidence: [counts, vectors, language_model, word_facts, general_trigrams]
  depth: 6
  case: keep
  precomputed_types: 0
