"""Unsupervised corpus similarity, with Eq. 1 exactly as printed."""

import math
from dataclasses import dataclass

import numpy as np

from lexnorm.similarity.base import CorpusSimilarity, LexiconSettings
from lexnorm.similarity.word_group import WordGroup


@dataclass(frozen=True)
class PrintedSettings(LexiconSettings):
    vectors: bool = True  # off in Table 4's system B


class PrintedSimilarity(CorpusSimilarity):
    Settings = PrintedSettings

    @property
    def _uses_vectors(self) -> bool:
        return getattr(self._settings, "vectors", True)  # plain LexiconSettings have no such key

    def _similarities(self, token: str, group: WordGroup) -> np.ndarray:
        return (
            (group.overlaps.longest_substrings(token) / len(token))
            * math.log(self._resources.counts.counts.get(token, 1))
            * (group.inner_products(token) if self._uses_vectors else 1)
            * (group.overlaps.longest_subsequences(token) / len(token))
        )
