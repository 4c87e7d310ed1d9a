"""Monotone alignment of spellings with pronunciations, learned by expectation maximization.

A word is a sequence of independent (block, sound) units. A block of up to four letters spells one
phone, or one letter spells two (`x`). Words of the same shape are processed as one array.
"""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from lexnorm.resources.pronunciations import Phones

Spelling = tuple[str, Phones]
Units = list[tuple[str, str]]

# (letters, phones) that a unit may take.
_MOVES = ((1, 1), (2, 1), (3, 1), (4, 1), (1, 2))
# A two-phone unit saves a factor in the product, so it would win wherever it fits.
_MOVE_PRIORS = (1.0, 1.0, 0.3, 0.1, 0.003)
_ITERATIONS = 8
_TRAINING_WORDS = 12_000
_UNSEEN = 1e-9


class _Shape:
    """Words with the same numbers of letters and phones, and a code for each possible unit."""

    def __init__(self, spellings: Sequence[Spelling], pieces: dict[str | Phones, int]) -> None:
        self.spellings = spellings
        self.letters, self.phones = map(len, spellings[0])
        blocks = {n: self._codes([s[0] for s in spellings], n, pieces) for n in (1, 2, 3, 4)}
        sounds = {n: self._codes([s[1] for s in spellings], n, pieces) for n in (1, 2)}
        # For each move, an array [first letter, first phone, word].
        self.units = [(blocks[a][:, None] << 32) + sounds[b][None] for a, b in _MOVES]

    @staticmethod
    def _codes(
        rows: Sequence[str | Phones], length: int, pieces: dict[str | Phones, int]
    ) -> np.ndarray:
        codes = [
            [pieces.setdefault(row[start : start + length], len(pieces)) for row in rows]
            for start in range(len(rows[0]) - length + 1)
        ]
        return np.array(codes, dtype=np.int64).reshape(-1, len(rows))

    def table(self) -> np.ndarray:
        return np.zeros((self.letters + 1, self.phones + 1, len(self.spellings)))

    def posteriors(self, weights: list[np.ndarray]) -> list[np.ndarray]:
        """Forward-backward: the probability that each unit is used."""
        forward, backward = self.table(), self.table()
        forward[0, 0] = backward[-1, -1] = 1
        steps = [
            (start, a, b, weight[start])
            for start in range(self.letters)
            for (a, b), weight in zip(_MOVES, weights, strict=True)
            if start < len(weight)
        ]
        for start, a, b, weight in steps:
            forward[start + a, b:] += forward[start, :-b] * weight
        for start, a, b, weight in reversed(steps):
            backward[start, :-b] += backward[start + a, b:] * weight
        total = np.maximum(forward[-1, -1], np.finfo(float).tiny)
        return [
            forward[:-a, :-b] * weight * backward[a:, b:] / total
            for (a, b), weight in zip(_MOVES, weights, strict=True)
        ]

    def best_units(self, weights: list[np.ndarray]) -> dict[str, Units]:
        """Viterbi. A word that the moves can't spell (`w`, `mr`) is left out."""
        best = self.table()
        best[0, 0] = 1
        moves = np.zeros(best.shape, dtype=np.int8)
        for start in range(self.letters):
            for move, ((a, b), weight) in enumerate(zip(_MOVES, weights, strict=True)):
                if start < len(weight):
                    score = best[start, :-b] * weight[start]
                    moves[start + a, b:][score > best[start + a, b:]] = move
                    np.maximum(best[start + a, b:], score, out=best[start + a, b:])
        aligned = {}
        for row in np.flatnonzero(best[-1, -1]).tolist():
            word, phones = self.spellings[row]
            i, j, units = self.letters, self.phones, []
            while i:
                a, b = _MOVES[moves.item(i, j, row)]
                units.append((word[i - a : i], "+".join(phones[j - b : j])))
                i, j = i - a, j - b
            aligned[word] = units[::-1]
        return aligned


def align_spellings(spellings: Sequence[Spelling]) -> dict[str, Units]:
    """Each word's (block, sound) units. The model is estimated on the first words."""
    if not spellings:
        return {}
    pieces: dict[str | Phones, int] = {}
    training = _shapes(spellings[:_TRAINING_WORDS], pieces)
    known, probabilities = _estimate(training)
    aligned: dict[str, Units] = {}
    for shape in training + _shapes(spellings[_TRAINING_WORDS:], pieces):
        weights = []
        for units, prior in zip(shape.units, _MOVE_PRIORS, strict=True):
            rows = np.searchsorted(known, units).clip(max=len(known) - 1)
            weights.append(prior * (probabilities[rows] * (known[rows] == units) + _UNSEEN))
        aligned.update(shape.best_units(weights))
    return aligned


def _shapes(spellings: Sequence[Spelling], pieces: dict[str | Phones, int]) -> list[_Shape]:
    groups = defaultdict(list)
    for word, phones in spellings:
        groups[len(word), len(phones)].append((word, phones))
    return [_Shape(group, pieces) for group in groups.values()]


def _estimate(shapes: list[_Shape]) -> tuple[np.ndarray, np.ndarray]:
    """The sorted codes of the likely units, and their joint probabilities."""
    arrays = [units for shape in shapes for units in shape.units]
    known, flat = np.unique(np.concatenate([a.ravel() for a in arrays]), return_inverse=True)
    parts = iter(np.split(flat, np.cumsum([a.size for a in arrays])))
    rows = [[next(parts).reshape(units.shape) for units in shape.units] for shape in shapes]
    probabilities = np.ones(len(known))
    for _ in range(_ITERATIONS):
        expected = [
            posterior.ravel()
            for shape, shape_rows in zip(shapes, rows, strict=True)
            for posterior in shape.posteriors(
                [p * probabilities[r] for r, p in zip(shape_rows, _MOVE_PRIORS, strict=True)]
            )
        ]
        counts = np.bincount(flat, np.concatenate(expected), len(known))
        probabilities = counts / max(counts.sum(), 1)
    likely = probabilities >= min(_UNSEEN, probabilities.max())
    return known[likely], probabilities[likely]
