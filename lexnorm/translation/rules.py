"""What a decoder may rewrite, and the features that score it."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from wrappers.moses import Phrase

# Word boundaries are symbols, so that a phrase can know its place. Folding lowers these two, so
# no token or word holds them.
START, END = "Ⓢ", "Ⓔ"

_MOSES_FEATURES = ("inverse_phrase", "inverse_lexical", "direct_phrase", "direct_lexical", "phrase")
RULE_FEATURES = (
    *(*_MOSES_FEATURES, "rarity"),
    *("copy", "substitution", "deletion", "edit", "repetition", "stretch", "swap"),
    *("insertion", "inserted", "first_gap", "inner_gap", "last_gap"),
    *("whole_word", "letter_name", "digit_name"),
)
# Moses too copies a symbol that it doesn't know.
BACKOFF_FEATURES = tuple(
    name for name in RULE_FEATURES if name not in (*_MOSES_FEATURES, "copy", "whole_word")
)

_PRIVATE_USE = 0xF0000  # Unicode's plane 15, where each phone gets one character
_LONG_RUN = re.compile(r"(.)\1{2,}", re.DOTALL)

Weights = Mapping[str, float]


class Rule(NamedTuple):
    source: Phrase
    target: Phrase
    features: dict[str, float]


class PhoneAlphabet(dict[str, str]):
    """One character for each phone, so that a phone string can be searched like a spelling."""

    def __missing__(self, phone: str) -> str:
        self[phone] = phone if len(phone) == 1 else chr(_PRIVATE_USE + len(self))
        return self[phone]

    def text(self, phones: Phrase) -> str:
        return "".join([self[phone] for phone in phones])


def marked(symbols: Sequence[str]) -> Phrase:
    return (START, *symbols, END)


def shortened(token: str) -> str:
    """`sooooo` as `soo`: a longer run tells no more, and would multiply the hypotheses."""
    return _LONG_RUN.sub(r"\1\1", token)


def stretched_places(token: str) -> list[int]:
    """Where `shortened(token)` has the second letter of what was a longer run."""
    return [len(shortened(token[: run.end()])) - 1 for run in _LONG_RUN.finditer(token)]


def vector(values: Weights, names: Sequence[str]) -> np.ndarray:
    return np.array([values.get(name, 0.0) for name in names])
