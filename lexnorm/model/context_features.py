"""Features of a candidate in its message."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import TYPE_CHECKING

import numpy as np

from lexnorm.model.everyday_features import everyday_groups
from lexnorm.model.features import Columns, Table, falling, in_group, rising
from lexnorm.model.memory import Memory, keys_beside
from lexnorm.model.reading import Site, TokenView
from lexnorm.model.sites import Sites
from lexnorm.resources import Resources
from lexnorm.resources.word_table import looked_up
from lexnorm.text.casing import Shape
from lexnorm.text.tokens import KIND_NUMBERS, Kind, corpus_form

if TYPE_CHECKING:
    from wrappers.kenlm import LanguageModel

_LONG_MESSAGE = 30  # all longer messages count as equally long
_NEAR_EDGE = 3  # further from an end of the message, the place says nothing
_NOISE_PRIOR = 0.1  # changes expected of a message before its tokens are seen
_SOCIAL_KINDS = [KIND_NUMBERS[it] for it in (Kind.MENTION, Kind.HASHTAG, Kind.URL, Kind.EMOTICON)]
_END_OF_MESSAGE = -1.2  # log10: about one token in sixteen ends a message
_CACHED_TEXTS = 1 << 15


class Fit:
    """How much better than by chance words suit the two words on either side, in log10."""

    def __init__(self, model: "LanguageModel") -> None:
        self._score = model.score
        self._alone = lru_cache(_CACHED_TEXTS)(self._score_alone)

    def __call__(
        self, likely: Sequence[Sequence[str]], start: int, end: int, texts: Sequence[str]
    ) -> list[tuple[float, float, float]]:
        """For each text: its fit to the left, its fit to the right, and its own probability."""
        score = self._score
        left = [word for words in likely[max(start - 2, 0) : start] for word in words][-2:]
        right = [word for words in likely[end : end + 2] for word in words][:2]
        first, last = start < 2, end + 2 > len(likely)
        left_alone = score(left, first, False) if left else 0.0
        right_alone = score(right, False, last) if right else _END_OF_MESSAGE
        fits = []
        for text in texts:
            words, alone = self._alone(text)
            words = left + words
            so_far = score(words, first, False) if words else 0.0
            whole = score(words + right, first, last)
            fits.append((so_far - left_alone - alone, whole - so_far - right_alone, alone))
        return fits

    def _score_alone(self, text: str) -> tuple[list[str], float]:
        words = list(map(corpus_form, text.split()))
        return words, self._score(words, False, False) if words else 0.0


class ContextRows:
    """Gathers the context ranker's rows: one for each option of each site that is added."""

    def __init__(self, fit: Fit | None, resources: Resources | None = None) -> None:
        self._fit, self._resources = fit, resources
        self._messages: list[tuple[Sequence[TokenView], Sequence[Site], Memory]] = []

    def add(self, views: Sequence[TokenView], sites: Sequence[Site], memory: Memory) -> None:
        if sites:
            self._messages.append((views, sites, memory))

    @property
    def readings(self) -> list[tuple[Sequence[TokenView], Sequence[Site]]]:
        return [(views, sites) for views, sites, _ in self._messages]

    def table(self, option_names: Sequence[str]) -> Table:
        """`option_names` are those of the features that the options bring along."""
        rows = Sites(self._messages)
        stored = [site.options.features for site in rows.sites]
        alone = np.concatenate(stored) if stored else np.zeros((0, len(option_names)), np.float32)
        return Table(list(option_names), alone).joined(self._in_context(rows))

    def matrix(self, width: int) -> np.ndarray:
        return self.table([""] * (width - len(NAMES))).values

    def _in_context(self, rows: Sites) -> Table:
        groups = {
            "message": _message_columns(rows),
            "trigrams": _trigram_columns(rows, self._fit),
            "bigrams": _bigram_columns(rows),
            **(everyday_groups(rows, self._resources) if self._resources else {}),
        }
        return Table.of(column for group in groups.items() for column in in_group(*group))


def _message_columns(rows: Sites) -> Columns:
    kind, shape, unknown, chance = rows.tokens.figures
    start, size = rows.start, rows.size
    yield "length", np.minimum(size, _LONG_MESSAGE)
    yield "unknown", (rows.total(unknown) - rows.at(unknown, start)) / size
    yield "noise", (rows.total(chance) - rows.at(chance, start) + _NOISE_PRIOR) / (size + 1)
    yield "social", rows.total(np.isin(kind, _SOCIAL_KINDS))
    yield "capitals", rows.total(shape == Shape.UPPER) / size
    yield "shape", rows.at(shape, start)
    yield "position", np.minimum(start, _NEAR_EDGE)
    yield "remaining", np.minimum(size - rows.end, _NEAR_EDGE)
    for side, places in (("left", start - 1), ("right", rows.end)):
        yield f"{side}_kind", rows.at(kind, places, -1)
        yield f"{side}_shape", rows.at(shape, places, -1)
        yield f"{side}_unknown", rows.at(unknown, places)
        yield f"{side}_chance", rows.at(chance, places)


def _trigram_columns(rows: Sites, fit: Fit | None) -> Columns:
    own, options = np.full((len(rows.sites), 3), np.nan), np.full((len(rows.site), 3), np.nan)
    if fit and rows.sites:
        fits = [
            fit(likely, start, end, (unit, *found.words))
            for views, sites, _ in rows.messages
            for likely in [[view.likely for view in views]]
            for start, end, unit, found in sites
        ]
        own = np.array([each[0] for each in fits])
        options = np.array([option for each in fits for option in each[1:]])
    (own_left, own_right, own_alone), (left, right, alone) = own[rows.site].T, options.T
    whole = left + right + alone
    yield "token_left", own_left
    yield "token_right", own_right
    yield rising("left"), left
    yield rising("right"), right
    yield rising("fit_gain"), left + right - (own_left + own_right)
    yield rising("gain"), whole - (own_left + own_right) - own_alone
    yield rising("lead"), whole - rows.best(whole)


def _bigram_columns(rows: Sites) -> Columns:
    """How often the labelled data has the token, or the word, beside these neighbours."""
    tokens, words = [np.zeros(0)], [np.zeros(0)]
    shares: list[float] = []
    for _, group in groupby(rows.messages, key=lambda message: id(message[2])):
        with_tokens: list[str] = []
        with_words: list[str] = []
        for views, sites, memory in group:
            beside = memory.beside.get
            for start, end, unit, options in sites:
                before = after = left_folded = right_folded = ""
                if start:
                    view = views[start - 1]
                    before, left_folded = view.likely[-1] if view.likely else "", view.folded
                if end < len(views):
                    view = views[end]
                    after, right_folded = view.likely[0] if view.likely else "", view.folded
                with_tokens += f"{before} {unit}", f"{unit} {after}"
                left, right = map(beside, keys_beside(left_folded, unit, right_folded))
                for word in options.words:
                    first, last = word.partition(" ")[0], word.rpartition(" ")[2]
                    with_words += f"{before} {first}", f"{last} {after}"
                    shares += _share(word, left), _share(word, right)
        tokens.append(looked_up(memory.gold_ngrams, with_tokens, 0))
        words.append(looked_up(memory.gold_ngrams, with_words, 0))
    left_token, right_token = np.concatenate(tokens).reshape(-1, 2)[rows.site].T
    left_word, right_word = np.concatenate(words).reshape(-1, 2).T
    left_share, right_share = np.reshape(shares, (-1, 2)).T
    yield falling("left_token"), left_token
    yield falling("right_token"), right_token
    yield rising("left_word"), left_word
    yield rising("right_word"), right_word
    yield rising("left_share"), left_share
    yield rising("right_share"), right_share


def _share(word: str, outcomes: dict[str, int] | None) -> float:
    """As if half an example more had been seen, which was undecided."""
    return (outcomes.get(word, 0) + 0.25) / (sum(outcomes.values()) + 0.5) if outcomes else math.nan


NAMES = ContextRows(None).table([]).names
