"""Unsupervised corpus similarity, with Eq. 1 exactly as printed."""

import math

import numpy as np

from lexnorm.similarity.base import CorpusSimilarity
from lexnorm.similarity.word_group import WordGroup


class PrintedSimilarity(CorpusSimilarity):
    def _similarities(self, token: str, group: WordGroup) -> np.ndarray:
        return (
            (group.overlaps.longest_substrings(token) / len(token))
            * math.log(self._resources.counts.counts.get(token, 1))
            * group.inner_products(token)
            * (group.overlaps.longest_subsequences(token) / len(token))
        )
