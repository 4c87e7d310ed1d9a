# The normalizer, on the small experiment's data.
language: {code: qaa, word_list: words.txt, pronunciations: phones.dict}
train: [train.norm, pairs.tsv]
unlabelled: text.txt
tests:
  messages: test.norm
folds: 2
vectors: {dimensions: 8}
best: {generators: [channel, variants], depth: 4, precomputed_types: 20}
