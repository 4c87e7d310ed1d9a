description: Li & Liu 2014, Tables 2, 3 and 4
beside_paper: true
language: en

train: [lexnorm2015/train, lexnorm2015/test]
dev: li2015
unlabelled: sentiment140
tests:
  data1: {data: han2011, task: words}
  data2: {data: liu2011, task: words}
  data1-sentences: {data: han2011, task: sentences}
  data1.2-sentences: {data: han2011/v1.2, task: sentences}

language_model:
  order: 3
  min_counts: [1, 2, 2]

generators:
  mt:
  mt21:
  mt22:
  sl:
  sc:
  ucs:
  ucs_printed: {words: 10105}
  ucs_surface:

rerank:
  reported_only: [ucs_printed, ucs_surface]
  scores: true
  spelling: true
  cosine: true
  table4: true
  printed: true
  departures: true

best:
  generators: [channel, variants, neighbours, split, ucs, mt, sc]
  case: keep
  list_phrases: false  # the paper's task is one word for one token
  precomputed_types: 0
