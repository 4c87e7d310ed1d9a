"""Longest common substrings and subsequences, of one token with many words at once."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

MAX_WORD_LENGTH = 32  # one bit for each character


class Overlaps:
    def __init__(self, words: Sequence[str]) -> None:
        self.lengths = np.array([len(word) for word in words])
        self._nowhere = np.zeros(len(words), np.uint32)
        places: dict[str, list[int]] = defaultdict(self._nowhere.tolist)
        for number, word in enumerate(words):
            for position, character in enumerate(word):
                places[character][number] |= 1 << position
        # Bit p of `_places[c][n]` says that word n has character c at position p.
        self._places = {character: np.array(bits, np.uint32) for character, bits in places.items()}

    def longest_substrings(self, token: str) -> np.ndarray:
        matches = run_ends = self._matches(token)
        lengths = np.zeros(len(self.lengths), np.uint8)
        while (found := run_ends.any(axis=0)).any():
            lengths += found
            matches = matches[1:]
            run_ends = (run_ends[:-1] << 1) & matches
        return lengths.astype(float)

    def longest_subsequences(self, token: str) -> np.ndarray:
        """The bit-parallel recurrence of Hyyrö 2004: each cleared bit is one common character."""
        state = ~self._nowhere
        for matches in self._matches(token):
            extended = state & matches
            state = (state + extended) | (state - extended)
        return np.bitwise_count(~state).astype(float)

    def _matches(self, token: str) -> np.ndarray:
        return np.array([self._places.get(character, self._nowhere) for character in token])
