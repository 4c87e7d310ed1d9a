"""Trigram models of general English: one of words, and one of classes of words."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from lexnorm.resources.trigrams import BOUNDARY, Trigrams
from lexnorm.text.tokens import corpus_form
from wrappers.kneser_ney import estimate_arrays, sentences_of
from wrappers.ngrams import Ngrams
from wrappers.sphinx import read_general_english

# The general model was made for speech, and knows neither punctuation nor digits.
_PAUSES = (*".,!?:;()-", "...", ":)")
_NUMBERS = "zero one two three four five six seven eight nine"
_SPOKEN = {
    **{str(digit): word for digit, word in enumerate(_NUMBERS.split())},
    corpus_form("25"): "twenty",
    corpus_form("@name"): "john",
    "&": "and",
}
# The commonest words are grammar rather than content, and each is a class of its own.
_OWN_CLASSES, _SHARED_CLASSES = 350, 100
_NEIGHBOURS, _DIMENSIONS = 1000, 48  # words whose company describes another, and what it shrinks to
_ENDING, _ENDING_WEIGHT = 2, 0.4  # a rare word's last letters say more than its few neighbours
_CLUSTERED_WORDS = 15_000  # the rarer ones only join the nearest class
_CLASS_MIN_COUNTS = (1, 1, 2)
_UNLISTED = "unlisted"


def general_trigrams() -> Trigrams:
    model = Trigrams.of(*read_general_english())
    spoken = {form: model.numbers[word] for form, word in _SPOKEN.items()}
    model.numbers = {**model.numbers, **spoken, **dict.fromkeys(_PAUSES, BOUNDARY)}
    return model


def class_trigrams(text: Path, seed: int) -> Trigrams:
    """Knows that `you're charging me` is likely from `you're telling me`. `text` is tokenized."""
    classes = _word_classes(seed)

    def classed() -> Iterator[list[str]]:
        for words in sentences_of(text):
            yield [classes.get(word, _UNLISTED if word[0].isalpha() else word) for word in words]

    names, orders = estimate_arrays(classed(), 3, _CLASS_MIN_COUNTS)
    model = Trigrams.of(names, orders, unknown=_UNLISTED)
    known = model.numbers
    members = {word: known[name] for word, name in classes.items() if name in known}
    signs = {sign: number for sign, number in known.items() if not sign.startswith("class")}
    model.numbers = signs | members
    return model


def _word_classes(seed: int) -> dict[str, str]:
    from sklearn.cluster import KMeans
    from sklearn.decomposition import TruncatedSVD
    from sklearn.preprocessing import normalize

    words, (unigrams, bigrams, _) = read_general_english()
    ranked = np.argsort(-unigrams.probabilities, kind="stable")
    company = normalize(_company(words, ranked, unigrams, bigrams))
    reduction = TruncatedSVD(_DIMENSIONS, random_state=seed).fit(company[:_CLUSTERED_WORDS])
    vectors = normalize(reduction.transform(company[_OWN_CLASSES:]))
    clusters = KMeans(_SHARED_CLASSES, n_init=1, random_state=seed).fit(vectors[:_CLUSTERED_WORDS])
    numbers = [*range(_OWN_CLASSES), *(clusters.predict(vectors) + _OWN_CLASSES).tolist()]
    named = zip(ranked.tolist(), numbers, strict=True)
    return {words[word]: f"class{number}" for word, number in named if words[word][0] != "<"}


def _company(words: list[str], ranked: np.ndarray, unigrams: Ngrams, bigrams: Ngrams) -> Any:
    """A row for each word by rank: its association with common words on each side; its ending."""
    from scipy.sparse import csr_array, hstack
    from sklearn.preprocessing import normalize

    first, second = ranked.argsort()[bigrams.words].T
    association = (bigrams.probabilities - unigrams.probabilities[bigrams.words[:, 1]]).clip(0)
    pairs = csr_array((association, (first, second)), shape=(len(words), len(words)))
    numbers: dict[str, int] = defaultdict(lambda: len(numbers))
    endings = [numbers[words[word][-_ENDING:]] for word in ranked.tolist()]
    ending = csr_array((np.ones(len(words)), (np.arange(len(words)), endings)))
    sides = (normalize(side[:, :_NEIGHBOURS]) for side in (pairs, pairs.T.tocsr()))
    return hstack([*sides, ending * _ENDING_WEIGHT], format="csr")
