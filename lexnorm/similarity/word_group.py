"""The standard words that a token may be paired with, and the terms of Eq. 1 for them."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from lexnorm.resources import Resources
from lexnorm.similarity.overlap import Overlaps

_LEAST_NORM = 1e-12  # so that a missing vector gives 0, not a division by 0


class WordGroup:
    """Standard words with one first letter. Every array has an entry for each of them."""

    def __init__(self, words: Sequence[str], resources: Resources) -> None:
        self.words = words
        self.overlaps = Overlaps(words)
        self.counts = np.array([resources.counts.counts[word] for word in words])
        self._resources = resources

    def inner_products(self, token: str) -> np.ndarray:
        """0 where the token or the word has no vector."""
        return self._vectors @ self._vector(token)

    def cosines(self, token: str) -> np.ndarray:
        """0 where the token or the word has no vector."""
        norms = self._norms * np.linalg.norm(self._vector(token))
        return self.inner_products(token) / np.maximum(norms, _LEAST_NORM)

    @cached_property
    def _vectors(self) -> np.ndarray:
        return np.array([self._vector(word) for word in self.words])

    @cached_property
    def _norms(self) -> np.ndarray:
        return np.linalg.norm(self._vectors, axis=1)

    def _vector(self, word: str) -> np.ndarray:
        vectors = self._resources.vectors
        if word not in vectors:
            return np.zeros(vectors.matrix.shape[1], np.float32)
        return vectors.matrix[vectors.index[word]].astype(np.float32)
