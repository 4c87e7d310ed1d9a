# Sproat et al., "A Classifier for Non Standard Words", JHU workshop slides, 1999. In percent.
domains: [nantc, ads, pc110, rfr]
tables:
  distribution:
    alphabetic: [54.52, 38.65, 40.31, 31.75]
    ASWD: [81.50, 29.73, 64.33, 70.61]
    LSEQ: [12.30, 12.46, 20.88, 2.25]
    EXPN: [5.68, 55.60, 11.32, 25.88]
    misc: [0.52, 2.21, 3.47, 1.26]
  supervised:
    baseline: [83.9, 80.53, 63.77, 69.98]
    baseline_tag: [ASWD, EXPN, ASWD, ASWD]
    uniform: [88.92, 98.5, 90.83, 97.36]
    unigram: [95.72, 98.74, 92.27, 97.92]
  unsupervised:
    unsupervised: [92.98, 87.90, 68.90, 92.06]
    unigram: [95.72, 98.74, 92.27, 97.92]
  tag_error:
    cart_without_letters: [2.3, 7.3, 9.1, 2.7]
    cart: [1.9, 6.5, 8.2, 3.2]
  across:
    across: [3.5, 21.6, 41.2, 9.7]
# p(ASWD), p(LSEQ), p(EXPN), p_max, t_max, diff
letter_features:
  mb: [0.0001, 0.0038, 0.9962, 0.9962, EXPN, 0.9924]
  Grt: [0.0024, 0.0000, 0.9976, 0.9976, EXPN, 0.9952]
  NBA: [0.0017, 0.9983, 0.0000, 0.9983, LSEQ, 0.9966]
  Cust: [0.5456, 0.0000, 0.4544, 0.5456, ASWD, 0.0912]
