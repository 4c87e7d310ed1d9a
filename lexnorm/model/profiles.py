"""What is known about a spelling by itself, be it a token or a candidate."""

import math
import struct
from functools import lru_cache
from typing import NamedTuple

from doublemetaphone import doublemetaphone

from lexnorm.resources import Resources
from lexnorm.text.spelling import shortenings, skeleton, squeezed, unaccented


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
_PACK = struct.Struct(f"{len(FIGURES)}f").pack
_UNSEEN = -20.0  # a log probability below that of any listed word


class Profile(NamedTuple):
    squeezed: str
    skeleton: str
    sound: str
    vector_row: int  # -1 without a vector
    figures: bytes  # packed, since joining bytes is the quickest way to a matrix


class Profiler:
    def __init__(self, resources: Resources) -> None:
        self._words = resources.vocabulary.words
        self._general = resources.vocabulary.general or self._words
        self._corpus = resources.counts if "counts" in resources else None
        self._vector_rows = resources.vectors.index if "vectors" in resources else {}
        self.profile = lru_cache(1 << 16)(self._profile)

    def _profile(self, text: str) -> Profile:
        parts = text.split() or [text]
        plain = unaccented(text)
        short = squeezed(plain)
        bare = skeleton(short)
        stem = text.partition("'")[0] if "'" in text else text[:-1]
        corpus, name = self._corpus_figures(parts)
        figures = Figures(
            length=len(text),
            repeats=len(text) - len(short),
            digits=0 if text.isalpha() else sum(map(str.isdigit, text)),
            consonants=len(bare) / max(len(short), 1),
            apostrophe="'" in text,
            spaces=len(parts) - 1,
            accents=plain != text,
            standard=all(part in self._words for part in parts),
            stem=self._frequency(stem),
            general=min(map(self._frequency, parts)),
            corpus=corpus,
            name=name,
        )
        sound = doublemetaphone(short)[0] if short.isascii() else bare
        return Profile(short, bare, sound, self._vector_row(text), _PACK(*figures))

    def _vector_row(self, text: str) -> int:
        """A drawn-out spelling that the corpus lacks borrows the vector of a shorter one."""
        rows = self._vector_rows
        if text in rows or " " in text or not rows:
            return rows.get(text, -1)
        return next((rows[form] for form in shortenings(text) if form in rows), -1)

    def _frequency(self, word: str) -> float:
        # The lists of format 1 are case-folded: they have "weiss" for "weiß".
        general = self._general.get
        return general(word) or general(word.casefold()) or self._words.get(word, _UNSEEN)

    def _corpus_figures(self, parts: list[str]) -> tuple[float, float]:
        if self._corpus is None:
            return math.nan, math.nan
        count, rarest = min((self._corpus.counts.get(part, 0), part) for part in parts)
        if not count:
            return -1.0, math.nan
        return math.log(count), (self._corpus.capitalized.get(rarest, 0) + 0.1) / (count + 1)
