"""Unsupervised corpus similarity: Eq. 1, mended so that it ranks well on a smaller corpus."""

from dataclasses import dataclass

import numpy as np

from lexnorm.generators.ucs_surface import SurfaceSettings, SurfaceSimilarity
from lexnorm.similarity.word_group import WordGroup


@dataclass(frozen=True)
class SimilaritySettings(SurfaceSettings):
    vector_weight: float = 1.0


class VectorSimilarity(SurfaceSimilarity):
    """The vector term is exp(cosine), so that a token without a vector keeps its other terms."""

    Settings = SimilaritySettings
    needs = ("vocabulary", "counts", "vectors")

    def _similarities(self, token: str, group: WordGroup) -> np.ndarray:
        closeness = np.exp(self._settings.vector_weight * group.cosines(token))
        return super()._similarities(token, group) * closeness
