"""Features of a candidate in its message."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import TYPE_CHECKING

import numpy as np

from lexnorm.model.catalogue import NO_TEXT
from lexnorm.model.everyday_features import everyday_groups
from lexnorm.model.features import Columns, Table, falling, in_group, rising
from lexnorm.model.memory import Memory
from lexnorm.model.reading import Site, TokenView
from lexnorm.model.sites import Sites
from lexnorm.resources import Resources
from lexnorm.text.casing import Shape
from lexnorm.text.tokens import KIND_NUMBERS, Kind, corpus_form

if TYPE_CHECKING:
    from wrappers.kenlm import LanguageModel

_LONG_MESSAGE = 30  # all longer messages count as equally long
_NEAR_EDGE = 3  # further from an end of the message, the place says nothing
_NOISE_PRIOR = 0.1  # changes expected of a message before its tokens are seen
_SOCIAL_KINDS = (Kind.MENTION, Kind.HASHTAG, Kind.URL, Kind.EMOTICON)
_IS_SOCIAL = np.bincount([KIND_NUMBERS[kind] for kind in _SOCIAL_KINDS], None, len(Kind))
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
        runs = [list(run) for _, run in groupby(self._messages, lambda it: id(it[2]))]
        memories = [(run[0][2], len(run)) for run in runs]
        rows = Sites.of(self.readings)
        return context_table(rows, memories, option_names, self._fit, self._resources)

    def matrix(self, width: int) -> np.ndarray:
        return self.table([""] * (width - len(NAMES))).values


def context_table(
    rows: Sites,
    memories: Sequence[tuple[Memory, int]],
    option_names: Sequence[str],
    fit: Fit | None,
    resources: Resources | None,
) -> Table:
    """Each memory comes with the number of messages in a row that it serves."""
    stored = [rows.table.cases[case][1].features for case in rows.case.tolist()]
    alone = np.concatenate(stored) if stored else np.zeros((0, len(option_names)), np.float32)
    groups = {
        "message": _message_columns(rows),
        "trigrams": _trigram_columns(rows, fit),
        "bigrams": _bigram_columns(rows, memories),
        **(everyday_groups(rows, resources) if resources else {}),
    }
    in_context = Table.of(column for group in groups.items() for column in in_group(*group))
    return Table(list(option_names), alone).joined(in_context)


def _message_columns(rows: Sites) -> Columns:
    tokens = rows.tokens
    kind, shape, unknown, chance = (tokens[it] for it in ("kind", "shape", "unknown", "chance"))
    start, size = rows.start, rows.size
    yield "length", np.minimum(size, _LONG_MESSAGE)
    yield "unknown", (rows.total(unknown) - rows.at(unknown, start)) / size
    yield "noise", (rows.total(chance) - rows.at(chance, start) + _NOISE_PRIOR) / (size + 1)
    yield "social", rows.total(_IS_SOCIAL[kind])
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
    own, options = np.full((len(rows.case), 3), np.nan), np.full((len(rows.site), 3), np.nan)
    if fit and len(rows.case):
        fits = [
            fit(likely, start, end, (unit, *found.words))
            for views, sites in rows.readings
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


def _bigram_columns(rows: Sites, memories: Sequence[tuple[Memory, int]]) -> Columns:
    """How often the labelled data has the token, or the word, beside these neighbours."""
    table, tokens, left, right = rows.table, rows.tokens, rows.start - 1, rows.end
    firsts, lasts = tokens.outer_words
    before, after = rows.at(lasts, left, NO_TEXT), rows.at(firsts, right, NO_TEXT)
    unit, nothing = table.of_cases["unit"][rows.case[rows.site]], np.full(len(left), NO_TEXT)
    first, last = (table.of_phrases[it][rows.phrase] for it in ("first_word", "last_word"))
    pairs = np.array([(before, unit), (unit, after), (before, first), (last, after)])
    written = rows.at(tokens.folded, left, NO_TEXT), rows.at(tokens.folded, right, NO_TEXT)
    keys = np.array([(written[0], unit, nothing), (nothing, unit, written[1])])  # `keys_beside`
    counts, shares = np.zeros((len(pairs), len(unit))), np.full((len(keys), len(unit)), np.nan)
    ends = rows.message.searchsorted(np.cumsum([count for _, count in memories])).tolist()
    for (memory, _), start, end in zip(memories, [0, *ends], ends, strict=False):
        ngrams, (index, outcomes) = memory.gold_table, memory.beside_table
        for count, pair in zip(counts[:, start:end], pairs[..., start:end], strict=True):
            found = table.spellings.rows_in(ngrams.index, " ", *pair)
            count[found >= 0] = ngrams.numbers[found[found >= 0]]
        for share, key in zip(shares[:, start:end], keys[..., start:end], strict=True):
            found = table.spellings.rows_in(index, "\t", *key)
            words = map(
                table.phrases.texts.__getitem__, rows.phrase[start:end][found >= 0].tolist()
            )
            seen = map(outcomes.__getitem__, found[found >= 0].tolist())
            share[found >= 0] = list(map(_share, words, seen))
    yield falling("left_token"), counts[0]
    yield falling("right_token"), counts[1]
    yield rising("left_word"), counts[2]
    yield rising("right_word"), counts[3]
    yield rising("left_share"), shares[0]
    yield rising("right_share"), shares[1]


def _share(word: str, outcomes: dict[str, int]) -> float:
    """As if half an example more had been seen, which was undecided."""
    return (outcomes.get(word, 0) + 0.25) / (sum(outcomes.values()) + 0.5)


NAMES = ContextRows(None).table([]).names
