"""A translation model under one set of weights, as lattices and transducers."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from lexnorm.translation.model import TranslationModel
from lexnorm.translation.rules import END, RULE_FEATURES, START, Weights, shortened, vector
from wrappers.moses import Phrase
from wrappers.openfst import Edge, Lattice, Transducer

# What any character may do, seen in training or not. Their rows follow the model's.
_ANY_CHARACTER: tuple[Weights, ...] = (
    {"copy": 1, "edit": -1.0},
    {"deletion": 1, "edit": -5.0},
    {"repetition": 1},
)


class Limits(NamedTuple):
    table: int  # translations kept for one source phrase
    margin: float  # how much worse than its best translation one may be
    insertions: int  # symbols that may appear from nothing


class Rewriter:
    """`source` and `target` turn a phrase into text with one character for each letter or phone.

    So blocks are matched by their letters, and every way to split a token or a word is tried.
    """

    def __init__(
        self,
        model: TranslationModel,
        weights: Weights,
        limits: Limits,
        source: Callable[[Phrase], str] = "".join,
        target: Callable[[Phrase], str] = "".join,
    ) -> None:
        self._model, self._limits, self._target = model, limits, target
        extra = [vector(features, RULE_FEATURES) for features in _ANY_CHARACTER]
        self._features = np.vstack([model.features, *extra])
        costs = -self._features @ vector(weights, RULE_FEATURES)
        self._costs: list[float] = costs.tolist()
        self._rows = defaultdict(list)
        for row in np.argsort(costs[: len(model.rows)], kind="stable").tolist():
            self._rows[source(model.rows[row].source)].append(row)
        self._translations: dict[str, dict[str, int]] = {}

    def lattice(self, token: str) -> Lattice:
        """Position i has the states 2i and 2i + 1, and between them at most one insertion."""
        text = START + shortened(token) + END
        edges = []
        for start in range(len(text)):
            before, after = 2 * start, 2 * start + 1
            edges.append(Edge(before, after, "", 0.0))
            for target, row in self._of("").items() if start else ():
                edges.append(Edge(before, after, target, self._costs[row], row))
            for end, target, row in self._starting_at(text, start):
                edges.append(Edge(after, 2 * end, target, self._costs[row], row))
        return Lattice.of_edges(edges, 2 * len(text))

    def transducer(self) -> Transducer:
        return Transducer(
            (source, target, self._costs[row])
            for source in self._rows
            if source
            for target, row in self._of(source).items()
        )

    def features(self, rows: Sequence[int]) -> dict[str, float]:
        totals = self._features[list(rows)].sum(axis=0)
        return dict(zip(RULE_FEATURES, totals.tolist(), strict=True))

    def _starting_at(self, text: str, start: int) -> Iterator[tuple[int, str, int]]:
        if 0 < start < len(text) - 1:
            copying, deleting, repeating = range(len(self._model.rows), len(self._costs))
            yield start + 1, "", repeating if text[start - 1] == text[start] else deleting
            if text[start] not in self._rows:
                yield start + 1, text[start], copying
        for end in range(start + 1, len(text) + 1):
            for target, row in self._of(text[start:end]).items():
                yield end, target, row

    def _of(self, source: str) -> dict[str, int]:
        """The best translations, each with its cheapest row."""
        rows = self._rows.get(source)
        if rows is None:
            return {}
        if source not in self._translations:
            best: dict[str, int] = {}
            limit = self._limits.table if source else self._limits.insertions
            for row in rows:
                if len(best) == limit or self._costs[row] > self._costs[rows[0]] + self._limits.margin:
                    break
                best.setdefault(self._target(self._model.rows[row].target), row)
            self._translations[source] = best
        return self._translations[source]
