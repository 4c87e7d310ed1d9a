description: the normalizer without any labels
language: en

unlabelled: sentiment140
tests:
  data1: {data: han2011, task: words}
  data2: {data: liu2011, task: words}

language_model:
  order: 3
  min_counts: [1, 2, 2]

best:
  generators: [channel, variants, neighbours, split, ucs]
  list_phrases: false
  precomputed_types: 0
