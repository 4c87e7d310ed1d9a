"""Whether a token and its candidate are forms of the language, where no curated word list tells.

Outside English the standard words are the commonest spellings, which include misspellings and
lack most inflected forms.
"""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import chain, islice
from typing import TYPE_CHECKING

import numpy as np
import regex
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cpdist

from lexnorm.model.features import Columns, rising
from lexnorm.model.letter_fit import LetterFit
from lexnorm.resources.dictionary import Dictionary, Entry
from lexnorm.resources.vocabulary import Vocabulary
from lexnorm.text.scripts import bare, in_letters

if TYPE_CHECKING:
    from lexnorm.model.word_features import Batch

_EXAMPLE_WORDS = 100_000
_UNSEEN = -20.0  # a log probability below that of any listed word
_WORDS = regex.compile(r"\p{L}[\p{L}\p{M}]*+")
_LISTED = Entry.LOWER | Entry.CAPITAL


class FormFeatures:
    def __init__(self, vocabulary: Vocabulary, dictionary: Dictionary) -> None:
        self._vocabulary, self._dictionary = vocabulary, dictionary

    @cached_property
    def _fit(self) -> LetterFit:
        return LetterFit(list(map(in_letters, islice(self._vocabulary.words, _EXAMPLE_WORDS))))

    def dictionary_columns(self, batch: "Batch") -> Columns:
        entries, english = self._dictionary.look_up(batch.tokens)
        token, word = self._listed(batch.tokens)[batch.owner], self._listed(batch.words)
        yield "token_listed", token
        yield rising("word_listed"), word
        yield rising("gain"), word - token
        yield "token_name", ((entries & _LISTED) == Entry.CAPITAL)[batch.owner]
        yield "token_english", english[batch.owner]
        yield "token_english_listed", (entries & Entry.ENGLISH_LOWER > 0)[batch.owner]
        yield "word_english", self._dictionary.look_up(batch.words)[1]
        tokens = batch.per_row(list(map(bare, batch.tokens)))
        words = list(map(bare, batch.words))
        distance = cpdist(tokens, words, scorer=Levenshtein.distance) if words else np.zeros(0)
        yield "bare_distance", distance

    def letter_columns(self, batch: "Batch") -> Columns:
        tokens, words = (list(map(in_letters, each)) for each in (batch.tokens, batch.words))
        token, word = self._fit(tokens)[batch.owner], self._fit(words)
        token_length = np.array(list(map(len, tokens)))[batch.owner]
        token_mean, word_mean = token / (token_length + 1), word / [len(it) + 1 for it in words]
        yield "token", token_mean
        yield rising("word"), word_mean
        yield rising("gain"), word - token
        yield rising("mean_gain"), word_mean - token_mean
        token, word = self._rarest(batch.tokens)[batch.owner], self._rarest(batch.words)
        yield "token_rarest", token
        yield "rarest_gain", word - token

    def _listed(self, texts: Sequence[str]) -> np.ndarray:
        """The share of each text's words that the dictionary has."""
        parts = list(map(_words_of, texts))
        sizes = np.array(list(map(len, parts)), int)
        entries, _ = self._dictionary.look_up(list(chain.from_iterable(parts)))
        owner = np.repeat(np.arange(len(texts)), sizes)
        return np.bincount(owner, entries & _LISTED > 0, len(texts)) / sizes

    def _rarest(self, texts: Sequence[str]) -> np.ndarray:
        """The frequency of each text's rarest word, whatever punctuation is around it."""
        frequency = (self._vocabulary.general or self._vocabulary.words).get
        return np.array([min(frequency(w, _UNSEEN) for w in _words_of(text)) for text in texts])


@lru_cache(1 << 16)
def _words_of(text: str) -> list[str]:
    return [text] if text.isalpha() else _WORDS.findall(text) or [text]
