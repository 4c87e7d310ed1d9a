"""The trained system: for tokenized messages, what each token may become, and how surely."""

import math
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexnorm.generator import MAX_TOKEN_LENGTH
from lexnorm.generators import generator_class
from lexnorm.model.caution import name_penalties, prose_penalties
from lexnorm.model.choices import Choice, choices_of
from lexnorm.model.context_features import ContextRows, Fit
from lexnorm.model.learned import Learned
from lexnorm.model.merges import MergeFinder
from lexnorm.model.options import GATE_LOG_ODDS, Options, sigmoid
from lexnorm.model.precomputed import Precomputed
from lexnorm.model.proposer import Proposer
from lexnorm.model.reading import Site, TokenView, view_of
from lexnorm.model.screening import screened_sites
from lexnorm.model.sites import Tokens
from lexnorm.model.word_features import letter_tags
from lexnorm.resources import Resources
from lexnorm.text.tokens import kind_of

# Caches start afresh at this size. It and the smaller caches are full within some 100,000 tweets,
# so that memory stays flat from there on.
_CACHE_SIZE = 70_000
TYPES_AT_ONCE = 500  # enough to spread NumPy's overhead, and little memory
# How far the trigrams may overrule the ranking of a token that is known to be noisy.
_FIT_WEIGHT = 0.6 * math.log(10)
_IN_CONTEXT = 8  # candidates among which the trigrams choose


class Reading(NamedTuple):
    views: list[TokenView]
    sites: list[Site]


class Best:
    def __init__(self, folders: Mapping[str, Path], resources: Resources) -> None:
        """`folders` are the parts of a model: `best`, its generators, and some optional ones."""
        self.learned = self.parts = Learned.load(folders["best"])  # `parts` is the released name
        self.resources = resources
        self._folders = folders
        self._fold = resources.vocabulary.casing.fold
        self._editable = frozenset(self.learned.conventions.editable_kinds)
        self._views: dict[str, TokenView] = {}
        self._options: dict[str, Options | None] = {}

    @cached_property
    def proposer(self) -> Proposer:
        generators = {
            name: generator_class(name).load(self._folders[f"generators/{name}"], self.resources)
            for name in self.learned.conventions.generators
        }
        tags = letter_tags(self._folders.get("letters"))
        return Proposer(self.learned, generators, self.resources, tags)

    @cached_property
    def _precomputed(self) -> Precomputed | dict[str, None]:
        return Precomputed(self._folders["precomputed"]) if "precomputed" in self._folders else {}

    @cached_property
    def _merges(self) -> MergeFinder:
        return MergeFinder(self.learned.memory, self.resources.vocabulary.words)

    @cached_property
    def fit(self) -> Fit | None:
        return Fit(self.resources.language_model) if "language_model" in self.resources else None

    def choices(self, messages: Sequence[Sequence[str]]) -> list[list[Choice]]:
        readings = self.read(messages)
        chances = iter(self.chances(self.context_rows(readings)).tolist())
        return [choices_of(reading.sites, chances) for reading in readings]

    def read(self, messages: Sequence[Sequence[str]]) -> list[Reading]:
        if len(self._views) > _CACHE_SIZE:
            self._views = {}
        if len(self._options) > _CACHE_SIZE:
            self._views, self._options = {}, {}
        views, options, standard = self._views, self._options, self.resources.vocabulary.words
        new = {
            token: self._fold(token)
            for token in set(chain.from_iterable(messages)).difference(views)
        }
        editable = {token: unit for token, unit in new.items() if self.is_editable(token)}
        self._find_options(editable.values())
        for token, unit in new.items():
            found = options[unit] if token in editable else None
            views[token] = view_of(token, found, standard, unit)
        all_views = [list(map(views.__getitem__, tokens)) for tokens in messages]
        tokens = Tokens(all_views)
        merges = self._merges(tokens)
        self._find_options(unit for _, _, unit in merges)
        sites = screened_sites(tokens, merges, options, self.resources)
        return list(map(Reading._make, zip(all_views, sites, strict=True)))

    def context_rows(self, readings: Sequence[Reading]) -> np.ndarray:
        """The columns that the context ranker reads, in its order."""
        rows = ContextRows(self.fit, self.resources)
        for views, sites in readings:
            rows.add(views, sites, self.learned.memory)
        table = rows.table([*self.learned.gate.feature_names, GATE_LOG_ODDS])
        if self.learned.cues:
            table = table.joined(self.learned.cues.table(readings))
        return table.picked(self.learned.context_ranker.feature_names)

    def chances(self, rows: np.ndarray) -> np.ndarray:
        ranker, conventions = self.learned.context_ranker, self.learned.conventions
        slope, intercept = conventions.calibration
        log_odds = slope * ranker.predict(rows) + intercept
        if not conventions.knows_capitals:
            log_odds -= name_penalties(ranker.feature_names, rows, conventions.cautions)
        if conventions.spare_prose:
            log_odds -= prose_penalties(ranker.feature_names, rows, conventions.cautions)
        return sigmoid(log_odds)

    def choose_at(self, tokens: Sequence[str], positions: Sequence[int]) -> dict[int, str]:
        """One word for each of these tokens, which are known to be noisy."""
        folded = [self._fold(token) for token in tokens]
        lists = self.proposer.candidates(list(dict.fromkeys(folded[at] for at in positions)))
        listed = {
            at: words
            for at in positions
            if (words := [each for each in lists[folded[at]] if " " not in each.word][:_IN_CONTEXT])
        }
        likely = [view.likely for view in self.read([tokens])[0].views]
        for at, words in listed.items():
            likely[at] = (words[0].word,)
        chosen = {}
        for at, words in listed.items():
            scores = np.array([each.score for each in words])
            if self.fit:
                fits = self.fit(likely, at, at + 1, [each.word for each in words])
                scores += _FIT_WEIGHT * np.array(fits)[:, :2].sum(axis=1)
            chosen[at] = words[scores.argmax()].word
        return chosen

    def is_editable(self, token: str) -> bool:
        return len(token) <= MAX_TOKEN_LENGTH and kind_of(token) in self._editable

    def _find_options(self, units: Iterable[str]) -> None:
        stored, missing = self._precomputed, []
        for unit in set(units).difference(self._options):
            if unit in stored:
                self._options[unit] = stored[unit]
            else:
                missing.append(unit)
        missing.sort()  # the edit search reuses its work on a shared beginning
        for first in range(0, len(missing), TYPES_AT_ONCE):
            batch = missing[first : first + TYPES_AT_ONCE]
            found = self.proposer.options(batch)
            self._options.update((unit, found.get(unit)) for unit in batch)
