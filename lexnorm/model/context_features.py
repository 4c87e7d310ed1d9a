"""Features of a candidate in its message."""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from lexnorm.model.memory import Memory, neighbour_keys
from lexnorm.model.profiles import KIND_NUMBERS
from lexnorm.model.reading import Site, TokenView
from lexnorm.text.casing import Shape
from lexnorm.text.tokens import Kind, corpus_form
from wrappers.kenlm import LanguageModel

_MESSAGE = ("length", "unknown", "noise", "social", "capitals", "shape", "position", "remaining")
_NEIGHBOUR = ("kind", "shape", "unknown", "chance")
NAMES = [
    *(f"message.{name}" for name in _MESSAGE),
    *(f"message.{side}_{name}" for side in ("left", "right") for name in _NEIGHBOUR),
    *(f"trigrams.token_{side}" for side in ("left", "right")),
    *(f"trigrams.{name}" for name in ("left", "right", "fit_gain", "gain", "lead")),
    *(
        f"bigrams.{side}_{name}"
        for name in ("token", "word", "share")
        for side in ("left", "right")
    ),
]
_NO_NEIGHBOUR = (-1, -1, 0, 0.0)
_LONG_MESSAGE = 30
_SOCIAL_KINDS = {KIND_NUMBERS[it] for it in (Kind.MENTION, Kind.HASHTAG, Kind.URL, Kind.EMOTICON)}


class Fit:
    """How much better than by chance words suit the two words on either side, in log10."""

    def __init__(self, model: LanguageModel) -> None:
        self._score = model.score
        self._alone = lru_cache(1 << 15)(self._score_alone)

    def __call__(
        self, likely: Sequence[Sequence[str]], start: int, end: int, texts: Sequence[str]
    ) -> list[tuple[float, float, float]]:
        """For each text: its fit to the left, its fit to the right, and its own probability."""
        score = self._score
        left = [word for words in likely[max(start - 2, 0) : start] for word in words][-2:]
        right = [word for words in likely[end : end + 2] for word in words][:2]
        first, last = start < 2, end + 2 > len(likely)
        left_alone = score(left, first, False) if left else 0.0
        right_alone = score(right, False, last) if right else -1.2
        fits = []
        for text in texts:
            words, alone = self._alone(text)
            words = left + words
            so_far = score(words, first, False) if words else 0.0
            whole = score(words + right, first, last)
            fits.append((so_far - left_alone - alone, whole - so_far - right_alone, alone))
        return fits

    def _score_alone(self, text: str) -> tuple[list[str], float]:
        words = list(map(corpus_form, text.split()))
        return words, self._score(words, False, False) if words else 0.0


class ContextRows:
    """Gathers the context ranker's rows: one for each option of each site that is added."""

    def __init__(self, fit: Fit | None) -> None:
        self._fit = fit
        self._static: list[np.ndarray] = []
        self._cells: list[float] = []

    def add(self, views: Sequence[TokenView], sites: Sequence[Site], memory: Memory) -> None:
        tokens, kinds, shapes, unknown, chances, likely, _ = zip(*views, strict=True)
        size = len(views)
        all_unknown, all_noise = sum(unknown), sum(chances)
        capitals = shapes.count(Shape.UPPER) / size
        social = sum(map(_SOCIAL_KINDS.__contains__, kinds))
        for start, end, unit, options in sites:
            shared = (
                min(size, _LONG_MESSAGE),
                (all_unknown - unknown[start]) / size,
                (all_noise - chances[start] + 0.1) / (size + 1),
                social,
                capitals,
                shapes[start],
                min(start, 3),
                min(size - end, 3),
                *(views[start - 1][1:5] if start else _NO_NEIGHBOUR),
                *(views[end][1:5] if end < size else _NO_NEIGHBOUR),
            )
            trigrams = self._trigrams(likely, start, end, unit, options.words)
            bigrams = _bigrams(tokens, likely, Site(start, end, unit, options), memory)
            for from_trigrams, from_bigrams in zip(trigrams, bigrams, strict=True):
                self._cells += shared
                self._cells += from_trigrams
                self._cells += from_bigrams
            self._static.append(options.features)

    def matrix(self, width: int) -> np.ndarray:
        if not self._static:
            return np.zeros((0, width), np.float32)
        context = np.array(self._cells, np.float32).reshape(-1, len(NAMES))
        return np.hstack([np.concatenate(self._static), context])

    def _trigrams(
        self, likely: Sequence[Sequence[str]], start: int, end: int, unit: str, words: Sequence[str]
    ) -> list[tuple[float, ...]]:
        if self._fit is None:
            return [(math.nan,) * 7] * len(words)
        (own_left, own_right, own), *fits = self._fit(likely, start, end, (unit, *words))
        own_fit = own_left + own_right
        best = max(map(sum, fits))
        return [
            (
                own_left,
                own_right,
                left,
                right,
                left + right - own_fit,
                left + right + alone - own_fit - own,
                left + right + alone - best,
            )
            for left, right, alone in fits
        ]


def _bigrams(
    tokens: Sequence[str], likely: Sequence[Sequence[str]], site: Site, memory: Memory
) -> list[tuple[float, ...]]:
    """How often the labelled data has the token, or the word, beside these neighbours."""
    start, end, unit, options = site
    before = "".join(likely[start - 1][-1:]) if start else ""
    after = "".join(likely[end][:1]) if end < len(tokens) else ""
    count = memory.gold_ngrams.get
    own = count(f"{before} {unit}", 0), count(f"{unit} {after}", 0)
    left_key, right_key = neighbour_keys(tokens, start, end, unit)
    left, right = memory.beside.get(left_key), memory.beside.get(right_key)
    return [
        (
            *own,
            count(f"{before} {word.partition(' ')[0]}", 0),
            count(f"{word.rpartition(' ')[2]} {after}", 0),
            (left.get(word, 0) + 0.25) / (sum(left.values()) + 0.5) if left else math.nan,
            (right.get(word, 0) + 0.25) / (sum(right.values()) + 0.5) if right else math.nan,
        )
        for word in options.words
    ]
