# Few stages, for tests of the engine. wordfreq has no list for `qaa`, so nothing large is loaded.
language: {code: qaa, word_list: words.txt, pronunciations: phones.dict}
train: [train.norm, pairs.tsv]
dev: dev.norm
unlabelled: text.txt
tests:
  words: {data: test.norm, task: words}
folds: 2
top: 10
vectors: {dimensions: 8}
generators:
  sc:
  sl: {variants: 10, iterations: 5}
  ucs:
