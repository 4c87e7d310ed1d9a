"""Finds the dictionary's words in a lattice of letters or phones.

This is composition with the dictionary's prefix tree, under a beam. pynini composes only in full,
which reaches thousands of words and takes 250 ms a token.
"""

import math
from collections.abc import Callable, Iterable
from functools import lru_cache
from operator import itemgetter

from lexnorm.pronunciations import Pronunciations
from lexnorm.translation.rules import END, START, PhoneAlphabet
from lexnorm.vocabulary import Vocabulary
from wrappers.openfst import Graph, Lattice

_WIDTH = 60


class Dictionary:
    def __init__(self, vocabulary: Vocabulary, forms: Callable[[str], Iterable[str]]) -> None:
        self._forms = forms
        self._words: dict[str, list[str]] = {}
        # For each beginning of a form, −log probability of the commonest word that has it.
        self._outlook: dict[str, float] = {}
        for word, log_probability in vocabulary.words.items():
            for form in forms(word):
                prefix = START + form + END
                self._words.setdefault(prefix, []).append(word)
                while prefix and prefix not in self._outlook:
                    self._outlook[prefix] = -log_probability
                    prefix = prefix[:-1]

    def costs(
        self, lattice: Lattice, frequency_weight: float, beam: float, wanted: int
    ) -> dict[str, float]:
        """The lattice's cost for about `wanted` words: the best by that cost and their frequency."""
        costs: dict[str, float] = {}
        for _, form, cost in self._search(lattice.graph(beam), max(frequency_weight, 0), beam, wanted):
            for word in self._words[form]:
                costs.setdefault(word, cost)
        return costs

    def trace(self, lattice: Lattice, word: str) -> list[int]:
        return lattice.trace(START + form + END for form in self._forms(word))

    def _search(
        self, graph: Graph, weight: float, beam: float, wanted: int
    ) -> list[tuple[float, str, float]]:
        """All hypotheses grow by one symbol a step. A total is a cost plus its weighted outlook."""
        outlook_of = self._outlook.get
        finished: dict[str, tuple[float, str, float]] = {}
        best: list[tuple[float, str, float]] = []
        alive = [] if graph.start is None else [(0.0, "", 0.0, graph.start)]
        while alive:
            # Totals only rise, so nothing worse than the last wanted word can replace it.
            ceiling = best[-1][0] if len(best) == wanted else math.inf
            grown: dict[tuple[str, int], tuple[float, str, float, int]] = {}
            for total, prefix, cost, state in alive:
                for step, symbol, following in graph[state]:
                    if total + step > ceiling:
                        break
                    if (outlook := outlook_of(longer := prefix + symbol)) is None:
                        continue
                    if (new_total := cost + step + weight * outlook) > ceiling:
                        continue
                    if longer in self._words:
                        if longer not in finished or new_total < finished[longer][0]:
                            finished[longer] = (new_total, longer, cost + step)
                    elif (key := (longer, following)) not in grown or new_total < grown[key][0]:
                        grown[key] = (new_total, longer, cost + step, following)
                        if new_total + beam < ceiling:
                            ceiling = new_total + beam
            alive = sorted(grown.values(), key=itemgetter(0))[:_WIDTH]
            best = sorted(finished.values())[:wanted]
        return best


@lru_cache(maxsize=1)
def spelled(vocabulary: Vocabulary) -> Dictionary:
    return Dictionary(vocabulary, lambda word: [word])


@lru_cache(maxsize=1)
def pronounced(
    vocabulary: Vocabulary, pronunciations: Pronunciations
) -> tuple[Dictionary, PhoneAlphabet]:
    alphabet = PhoneAlphabet()
    return Dictionary(vocabulary, lambda w: map(alphabet.text, pronunciations.of(w))), alphabet
