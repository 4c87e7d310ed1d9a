"""The spans that may merge, in many messages at once."""

from collections.abc import Mapping

import numpy as np

from lexnorm.model.memory import Memory
from lexnorm.model.reading import merge_spans
from lexnorm.model.sites import Tokens
from lexnorm.native import WordIndex
from lexnorm.resources.known_words import KnownWords


class MergeFinder:
    def __init__(self, memory: Memory, standard: Mapping[str, float]) -> None:
        self._memory, self._standard = memory, standard
        # An index would miss the forms that `KnownWords` derives.
        self._words = None if isinstance(standard, KnownWords) else WordIndex(standard)
        self._openings = WordIndex(
            " ".join(unit.split(" ")[:2]) for unit in memory.outcomes if " " in unit
        )

    def __call__(self, tokens: Tokens) -> list[tuple[int, int, str]]:
        """Places count through all the tokens."""
        spellings, folded, starts = tokens.table.spellings, tokens.folded, None
        if self._words is not None:
            letters = tokens.each(_are_letters)
            joins, opens = letters[:-1] & letters[1:], tokens.each(self._are_openers)[:-1]
            for found, index, joiner in ((joins, self._words, ""), (opens, self._openings, " ")):
                at = np.flatnonzero(found)
                found[at] = spellings.rows_in(index, joiner, folded[at], folded[at + 1]) >= 0
            starts = np.flatnonzero(joins | opens).tolist()
        words = tokens.each(_as_objects).tolist()
        return [
            (start, end, unit)
            for start, end, unit in merge_spans(words, self._memory, self._standard, starts)
            if tokens.message[start] == tokens.message[end - 1]
        ]

    def _are_openers(self, words: list[str]) -> np.ndarray:
        return np.fromiter(map(self._memory.span_lengths.__contains__, words), bool)


def _are_letters(words: list[str]) -> np.ndarray:
    return np.fromiter(map(str.isalpha, words), bool)


def _as_objects(words: list[str]) -> np.ndarray:
    return np.array(words, object)
