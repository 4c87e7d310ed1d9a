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
        words, text, starts = tokens.folded_types, tokens.type, None
        if self._words is not None:
            spell_a_word = self._words.rows_of_pairs(words, text, "") >= 0
            open_a_merge = self._openings.rows_of_pairs(words, text, " ") >= 0
            starts = np.flatnonzero(spell_a_word | open_a_merge).tolist()
        folded = np.array(words, object)[text].tolist()
        return [
            (start, end, unit)
            for start, end, unit in merge_spans(folded, self._memory, self._standard, starts)
            if tokens.message[start] == tokens.message[end - 1]
        ]
