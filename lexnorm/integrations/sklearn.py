"""A scikit-learn transformer, to stand before a vectorizer."""

from collections.abc import Collection, Iterable, Mapping
from copy import deepcopy
from pathlib import Path
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils import Tags

from lexnorm.normalizer import Normalizer


class NormalizerTransformer(TransformerMixin, BaseEstimator):
    """Normalizes texts with a saved model. A pickle holds the model's path, not the model.

    >>> from sklearn.feature_extraction.text import CountVectorizer
    >>> from sklearn.pipeline import make_pipeline
    >>> steps = make_pipeline(NormalizerTransformer(model_path), CountVectorizer())
    >>> sorted(steps.fit(["plz come home"])[-1].vocabulary_)
    ['come', 'home', 'please']
    """

    def __init__(
        self,
        model: str | Path | None = None,
        *,
        threshold: float | None = None,
        protect: Collection[str] = (),
        replacements: Mapping[str, str] | None = None,
        forbid: Collection[str] = (),
    ) -> None:
        self.model = model
        self.threshold = threshold
        self.protect = protect
        self.replacements = replacements
        self.forbid = forbid

    def fit(self, X: Any = None, y: Any = None) -> Self:
        """Learns nothing, but fails early if the model cannot be loaded.

        >>> NormalizerTransformer("no-such-folder").fit()
        Traceback (most recent call last):
        lexnorm.errors.ModelError: ...
        """
        self._normalizer()
        return self

    def transform(self, X: Iterable[Any]) -> Any:
        """A list for a sequence of texts, an array for a table of them. Missing values stay.

        >>> NormalizerTransformer(model_path).transform(["plz come home", None])
        ['please come home', None]
        """
        if isinstance(X, str | bytes):
            raise ValueError("expected a sequence of texts, not a single text")
        cells = np.array(X if hasattr(X, "shape") else list(X), dtype=object)
        is_text = np.array([isinstance(cell, str) for cell in cells.flat], dtype=bool)
        is_text = is_text.reshape(cells.shape)
        texts = self._normalizer().normalize_many(cells[is_text].tolist())
        cells[is_text] = np.array(texts, dtype=object)
        return cells.tolist() if cells.ndim == 1 else cells

    def get_feature_names_out(self, input_features: Iterable[str] | None = None) -> np.ndarray:
        """Columns keep their names.

        >>> NormalizerTransformer(model_path).get_feature_names_out(["title"]).tolist()
        ['title']
        """
        return np.array(["text"] if input_features is None else list(input_features), dtype=object)

    def _normalizer(self) -> Normalizer:
        options = self.get_params()
        if getattr(self, "_loaded", (None,))[0] != options:
            others = {name: value for name, value in options.items() if name != "model"}
            self._loaded = deepcopy(options), Normalizer.load(self.model, **others)
        return self._loaded[1]

    def __getstate__(self) -> dict[str, Any]:
        return {key: value for key, value in super().__getstate__().items() if key != "_loaded"}

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.requires_fit = False
        tags.input_tags.string = tags.input_tags.one_d_array = True
        return tags
