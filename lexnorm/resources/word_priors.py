"""How likely each standard word is in the kind of text at hand."""

import numpy as np

from lexnorm.resources import Resources

# A corpus of this many tokens is trusted as much as the general frequencies are.
_CORPUS_WORTH_HALF = 1e6
_MOST_CORPUS_SHARE = 0.8  # below 1, so that a word that the corpus lacks keeps a probability


def word_priors(resources: Resources) -> dict[str, float]:
    """Natural-log probabilities: the vocabulary's, mixed with those in the unlabelled text."""
    words = resources.vocabulary.words
    if "counts" not in resources:
        return dict(words)
    corpus = resources.counts
    counts = np.array([corpus.counts.get(word, 0) for word in words])
    share = _MOST_CORPUS_SHARE * corpus.total / (corpus.total + _CORPUS_WORTH_HALF)
    mixed = share * counts / max(corpus.total, 1) + (1 - share) * np.exp(list(words.values()))
    return dict(zip(words, np.log(mixed).round(2).tolist(), strict=True))
