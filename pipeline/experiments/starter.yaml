description: the normalizer and both papers' methods on the bundled, model-labelled data
language: en

train: [starter/train, starter/pairs-train]
dev: starter/dev
unlabelled: chitchat
tests:
  starter-words: {data: starter/pairs-test, task: words}
  starter-sentences: {data: starter/test, task: sentences}
  starter-messages: starter/test

folds: 3
top: 20
language_model:
  order: 3
  min_counts: [1, 2, 2]

generators:
  mt: {tuning_rounds: 1, beam: 10}
  mt21: {tuning_rounds: 1, beam: 10}
  mt22: {tuning_rounds: 1, beam: 10}
  sl: {words: 4000, variants: 60, labels: 50, iterations: 30}
  sc:
  ucs:
  ucs_printed:
  ucs_surface:

rerank:
  reported_only: [ucs_printed, ucs_surface]
  depth: 20
  table4: true

best:
  generators: [channel, variants, neighbours, split]
  case: keep
  forbid_slurs: true
  spare_prose: true
  precomputed_types: 5000

nsw:
  domains: [starter]
  folds: 3
