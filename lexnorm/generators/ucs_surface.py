"""`ucs` without its vector term: Table 4's system B."""

from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from lexnorm.similarity.base import CorpusSimilarity, LexiconSettings
from lexnorm.similarity.word_group import WordGroup


@dataclass(frozen=True)
class SurfaceSettings(LexiconSettings):
    """The power of each term. That of the common subsequence's share of the token is 1."""

    substring_power: float = 0.35
    word_share_power: float = 0.3
    frequency_power: float = 0.8


class SurfaceSimilarity(CorpusSimilarity):
    """Eq. 1's TermFreq(t) is the same for all of a token's candidates; the word's can rank them.

    Nor does Eq. 1 count a word's unmatched letters, so that "soo" suits "soon" and "sooner" alike.
    """

    Settings: ClassVar[type[Any]] = SurfaceSettings
    needs: ClassVar[tuple[str, ...]] = ("vocabulary", "counts")

    def _similarities(self, token: str, group: WordGroup) -> np.ndarray:
        subsequences = group.overlaps.longest_subsequences(token)
        return (
            (group.overlaps.longest_substrings(token) / len(token))
            ** self._settings.substring_power
            * np.log1p(group.counts) ** self._settings.frequency_power
            * (subsequences / len(token))
            * (subsequences / group.overlaps.lengths) ** self._settings.word_share_power
        )
