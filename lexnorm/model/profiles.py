"""What is known about a spelling by itself, be it a token or a candidate."""

import math
from collections.abc import Sequence
from itertools import chain, repeat
from operator import ne
from typing import NamedTuple

import numpy as np
from doublemetaphone import doublemetaphone

from lexnorm.model.catalogue import Catalogue, lengths_of
from lexnorm.native import squeezed
from lexnorm.resources import Resources
from lexnorm.resources.word_table import looked_up
from lexnorm.text.spelling import NOT_IN_SKELETON, shortenings, unaccented


class Figures(NamedTuple):
    length: int
    repeats: int
    digits: int
    consonants: float
    apostrophe: bool
    spaces: int
    accents: bool
    standard: bool
    stem: float
    general: float
    corpus: float
    name: float


FIGURES = Figures._fields
_CACHE_SIZE = 50_000  # spellings; the same words are candidates for many tokens
_UNSEEN = -20.0  # a log probability below that of any listed word


class Profile(NamedTuple):
    squeezed: str
    skeleton: str
    sound: str
    vector_row: int  # -1 without a vector
    figures: bytes  # packed as float32


class Profiles(NamedTuple):
    """The same for many spellings, as arrays with a row for each."""

    squeezed: np.ndarray
    skeleton: np.ndarray
    sound: np.ndarray
    vector_row: np.ndarray
    figures: np.ndarray


_TEXTS = [("squeezed", object), ("skeleton", object), ("sound", object)]
_RECORD = np.dtype([*_TEXTS, ("vector_row", int), ("figures", np.float32, len(FIGURES))])


class Profiler:
    def __init__(self, resources: Resources) -> None:
        self._words = resources.vocabulary.words
        self._general = resources.vocabulary.general_table or self._words
        self._corpus = resources.counts if "counts" in resources else None
        self._vector_rows = resources.vectors.index if "vectors" in resources else {}
        self._known = Catalogue()

    def profile(self, text: str) -> Profile:
        short, bare, sound, vector_row, figures = (it[0] for it in self.profiles([text]))
        return Profile(short, bare, sound, int(vector_row), figures.tobytes())

    def profiles(self, texts: Sequence[str]) -> Profiles:
        if len(self._known.texts) > _CACHE_SIZE:
            self._known = Catalogue()
        numbers = self._known.numbered(texts)
        rows = self._known.column(self._records)[numbers]
        return Profiles(*(rows[name] for name in Profiles._fields))

    def _records(self, texts: list[str]) -> np.ndarray:
        parts = [text.split() or [text] for text in texts]
        words, sizes = list(chain.from_iterable(parts)), lengths_of(parts)
        starts = sizes.cumsum() - sizes
        plain = [text if text.isascii() else unaccented(text) for text in texts]
        short = squeezed(plain, "")
        bare = squeezed(short, NOT_IN_SKELETON)
        stems = [text.partition("'")[0] if "'" in text else text[:-1] for text in texts]
        is_standard = np.fromiter(map(self._words.__contains__, words), bool)
        length, short_length = lengths_of(texts), lengths_of(short)
        figures = {
            "length": length,
            "repeats": length - short_length,
            "digits": [
                0 if text.replace(" ", "").isalpha() else sum(map(str.isdigit, text))
                for text in texts
            ],
            "consonants": lengths_of(bare) / np.maximum(short_length, 1),
            "apostrophe": ["'" in text for text in texts],
            "spaces": sizes - 1,
            "accents": list(map(ne, plain, texts)),
            "standard": np.logical_and.reduceat(is_standard, starts),
            "stem": self._frequencies(stems),
            "general": np.minimum.reduceat(self._frequencies(words), starts),
            **self._corpus_figures(parts),
        }
        sounds = [
            doublemetaphone(text)[0] if text.isascii() else skeleton
            for text, skeleton in zip(short, bare, strict=True)
        ]
        vector_rows = list(map(self._vector_row, texts)) if self._vector_rows else [-1] * len(texts)
        records = np.zeros(len(texts), _RECORD)
        records["squeezed"], records["skeleton"], records["sound"] = short, bare, sounds
        records["vector_row"] = vector_rows
        records["figures"] = np.array([figures[name] for name in FIGURES], np.float32).T
        return records

    def _vector_row(self, text: str) -> int:
        """A drawn-out spelling that the corpus lacks borrows the vector of a shorter one."""
        rows = self._vector_rows
        if text in rows or " " in text:
            return rows.get(text, -1)
        return next((rows[form] for form in shortenings(text) if form in rows), -1)

    def _frequencies(self, words: list[str]) -> np.ndarray:
        found = looked_up(self._general, words, 0.0)
        missing = np.flatnonzero(found == 0)
        others = list(map(words.__getitem__, missing.tolist()))
        # The lists of format 1 are case-folded: they have "weiss" for "weiß".
        folded = looked_up(self._general, map(str.casefold, others), 0.0)
        found[missing] = np.where(folded, folded, looked_up(self._words, others, _UNSEEN))
        return found

    def _corpus_figures(self, parts: list[list[str]]) -> dict[str, np.ndarray]:
        if self._corpus is None:
            return dict.fromkeys(("corpus", "name"), np.full(len(parts), math.nan))
        counts, zeros = self._corpus.counts, repeat(0)
        rarest = [
            it[0] if len(it) == 1 else min(zip(map(counts.get, it, zeros), it, strict=False))[1]
            for it in parts
        ]
        count = looked_up(counts, rarest, 0)
        as_name = (looked_up(self._corpus.capitalized, rarest, 0) + 0.1) / (count + 1)
        return {
            "corpus": np.where(count, np.log(np.maximum(count, 1)), -1),
            "name": np.where(count, as_name, math.nan),
        }
