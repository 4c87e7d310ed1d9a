"""The words that a drawn-out token holds: nooo → no, ughhh → ugh, coool → cool."""

import re
from itertools import product

from lexnorm.generator import Candidate, FromResources
from lexnorm.resources import Resources

_RUN = re.compile(r"([^\W\d_])\1+")
_MOST_RUNS = 5  # each doubles the number of spellings
_UNSEEN = -20.0  # a log probability below that of any listed word


class Unstretched(FromResources):
    needs = ("vocabulary", "word_facts")

    def __init__(self, resources: Resources) -> None:
        self._vocabulary, self._facts = resources.vocabulary, resources.word_facts

    def propose(self, token: str, top: int) -> list[Candidate]:
        pieces = _RUN.split(token, maxsplit=_MOST_RUNS)
        if len(pieces) == 1 or token in self._vocabulary:
            return []
        lengths = ((piece, piece * 2) if at % 2 else (piece,) for at, piece in enumerate(pieces))
        found = [
            Candidate(word, self._vocabulary.general_table.get(word, _UNSEEN))
            for word in map("".join, product(*lengths))
            if word != token and (word in self._vocabulary or self._facts.about(word).recent)
        ]
        return sorted(found, key=lambda candidate: -candidate.score)[:top]
