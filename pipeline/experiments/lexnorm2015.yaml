description: the normalizer on W-NUT 2015's shared task
language: en

train: lexnorm2015/train
unlabelled: sentiment140
tests:
  lexnorm2015: lexnorm2015/test

language_model:
  order: 3
  min_counts: [1, 2, 2]

best:
  generators: [channel, variants, neighbours, split]
  depth: 6
  case: keep
  threshold: 0.43  # F1 is highest at half its own value
  ablation: true
