description: Sproat et al. 1999, a classifier for non-standard words
language: en

nsw:
  domains: [sproat2016, flint2017, gorman2021, tweets]
  train: [starter]
  folds: 5
  score_saved: true
