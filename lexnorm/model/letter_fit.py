"""How much a string looks like a word of the language, listed or not."""

from collections.abc import Sequence

import numpy as np

_ORDER = 5
_BITS = 20  # n-grams are counted by hash, in tables of this many bits
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)  # Fibonacci hashing
_PRIOR_COUNT = 4.0  # the weight of the shorter history
_UNSEEN_LETTER = 1e-4


class LetterFit:
    """An interpolated letter n-gram model, which scores many strings at once.

    >>> fit = LetterFit(["ring", "sing", "song"])
    >>> bool(fit(["rong"])[0] > fit(["rgno"])[0])
    True
    """

    def __init__(self, words: Sequence[str]) -> None:
        ngrams, histories, _ = _hashed(words)
        self._ngrams, self._histories = (
            [np.bincount(order, minlength=1 << _BITS).astype(np.float32) for order in each]
            for each in (ngrams, histories)
        )

    def __call__(self, texts: Sequence[str]) -> np.ndarray:
        """Natural-log probabilities."""
        ngrams, histories, owner = _hashed(texts)
        chance = np.full(len(owner), _UNSEEN_LETTER)
        for order in range(_ORDER):
            seen = self._histories[order][histories[order]]
            count = np.minimum(self._ngrams[order][ngrams[order]], seen)
            chance = (count + _PRIOR_COUNT * chance) / (seen + _PRIOR_COUNT)
        return np.bincount(owner, np.log(chance), len(texts))


def _hashed(texts: Sequence[str]) -> tuple[list[np.ndarray], list[np.ndarray], np.ndarray]:
    """For each letter and each text's end: its n-grams and histories by order, and its text."""
    padding = " " * (_ORDER - 1)
    joined = "".join(f"{padding}{text.replace(' ', padding)} " for text in texts)
    letters = np.frombuffer(joined.encode("utf-32-le", "surrogatepass"), "<u4").astype(np.uint64)
    sizes = [len(text) + text.count(" ") * (_ORDER - 2) + _ORDER for text in texts]
    is_letter = letters != ord(" ")
    places = np.flatnonzero(is_letter | np.roll(is_letter, 1))
    history, shift = np.zeros(len(places), np.uint64), np.uint64(64 - _BITS)
    ngrams, histories = [], []
    for back in range(1, _ORDER + 1):
        histories.append((history >> shift).astype(np.intp))
        ngrams.append(((history + letters[places]) * _MULTIPLIER >> shift).astype(np.intp))
        history = (history + letters[places - back]) * _MULTIPLIER
    return ngrams, histories, np.repeat(np.arange(len(texts)), sizes)[places]
