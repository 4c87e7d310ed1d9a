description: every part that a model of format 1 can have
language: {code: en, word_list: words.txt, pronunciations: phones.dict}
train: [train.norm, pairs.tsv]
dev: dev.norm
unlabelled: text.txt
tests:
  messages: test.norm
  words: {data: test.norm, task: words}
folds: 2
top: 10
vectors: {dimensions: 8}
generators:
  mt: {tuning_rounds: 1}
  mt21: {tuning_rounds: 1}
  mt22: {tuning_rounds: 1}
  sc:
  sl: {variants: 10, iterations: 5}
  ucs:
rerank: {depth: 10}
best: {precomputed_types: 20}
nsw: {train: tags.norm}
