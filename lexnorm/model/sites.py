"""The sites of many messages as arrays, so that their features are computed in bulk."""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import chain
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from lexnorm.model.memory import Memory
from lexnorm.model.options import Options
from lexnorm.model.reading import Site, TokenView
from lexnorm.native import distinct
from lexnorm.resources.trigrams import Trigrams
from lexnorm.text.tokens import corpus_form

_CACHED_TEXTS = 1 << 14


class Fits(NamedTuple):
    """In log10: how much better than by chance a text suits each side, and its own probability."""

    left: np.ndarray
    right: np.ndarray
    alone: np.ndarray

    @property
    def both(self) -> np.ndarray:
        return self.left + self.right


class Tokens:
    """The tokens of many messages in a row. Those that share a view are one of the `types`."""

    def __init__(self, messages: Sequence[Sequence[TokenView]]) -> None:
        self.views = list(chain.from_iterable(messages))
        self.sizes = _lengths(messages)
        self.offsets = _starts(self.sizes)
        self.message = np.repeat(np.arange(len(messages)), self.sizes)
        self.types, self.type = distinct(self.views)

    def each(self, of_types: Iterable[float], dtype: type = float) -> np.ndarray:
        """For each token, the figure of its type."""
        return np.fromiter(of_types, dtype, len(self.types))[self.type]

    @cached_property
    def folded_types(self) -> list[str]:
        return [view.folded for view in self.types]

    @cached_property
    def figures(self) -> np.ndarray:
        """A row each for the tokens' kind, shape, being unknown, and chance of a change."""
        return np.array([self.each(map(itemgetter(field), self.types)) for field in range(1, 5)])

    @cached_property
    def likely(self) -> tuple[list[str], np.ndarray, np.ndarray]:
        """The types' likely words, the text as numbers among those, and each token's start."""
        pieces = [view.likely for view in self.types]
        lengths = _lengths(pieces)
        text = _ranges(_starts(lengths)[self.type], lengths[self.type])
        return list(chain.from_iterable(pieces)), text, _starts(lengths[self.type])


class OptionRows:
    """One row for each option of each site."""

    def __init__(
        self, tokens: Tokens, cases: Sequence[tuple[str, Options]], sites: np.ndarray
    ) -> None:
        """A case is a unit with its options. `sites` has four rows: case, message, start, end."""
        self.tokens, self._cases, self._sites = tokens, cases, sites
        case = sites[0]
        counts = _lengths([options.words for _, options in cases])
        self.first_rows = _starts(counts[case])[:-1]
        # For each row: its site, its message, and its span within the message.
        self.site = np.repeat(np.arange(len(case)), counts[case])
        self.message, self.start, self.end = sites[1:].take(self.site, axis=1)
        self.size, self.offset = tokens.sizes[self.message], tokens.offsets[self.message]
        self._option = _ranges(_starts(counts)[case], counts[case])

    def total(self, of_tokens: np.ndarray) -> np.ndarray:
        """For each row, the sum over its message."""
        return np.bincount(self.tokens.message, of_tokens, len(self.tokens.sizes))[self.message]

    def at(self, of_tokens: np.ndarray, places: np.ndarray, outside: float = 0) -> np.ndarray:
        """For each row, the figure of the token at that place in its message."""
        inside = (places >= 0) & (places < self.size)
        return np.where(inside, of_tokens.take(self.offset + places, mode="clip"), outside)

    def best(self, of_rows: np.ndarray) -> np.ndarray:
        """For each row, the highest figure among its site's options."""
        return np.maximum.reduceat(of_rows, self.first_rows)[self.site]

    def fits(self, model: Trigrams) -> tuple[Fits, Fits]:
        """For each row: how its token fits, and how its option does."""
        forms, words, places = self._windows
        sums = model.fits(model.numbered(forms)[words], places)
        return Fits(*sums[:, self.site]), Fits(*sums[:, len(self.first_rows) :])

    @cached_property
    def _windows(self) -> tuple[list[str], np.ndarray, np.ndarray]:
        """Every site's unit, then every option, as `Trigrams.fits` takes them."""
        forms, text, starts = self.tokens.likely
        units = [unit for unit, _ in self._cases]
        words = chain.from_iterable([options.words for _, options in self._cases])
        pieces = list(map(_forms, chain(units, words)))
        own_starts = len(text) + _starts(_lengths(pieces))
        own = np.concatenate([self._sites[0], len(units) + self._option])
        rows = np.concatenate([self.first_rows, np.arange(len(self.site))])
        around = self.offset + np.array([np.zeros_like(self.size), self.start, self.end, self.size])
        places = np.column_stack([*starts[around[:, rows]], own_starts[own], own_starts[own + 1]])
        all_forms = [*forms, *chain.from_iterable(pieces)]
        return all_forms, np.concatenate([text, np.arange(len(forms), len(all_forms))]), places

    @cached_property
    def gate_log_odds(self) -> np.ndarray:
        of_cases = np.concatenate([[], *(options.features[:, -1] for _, options in self._cases)])
        return of_cases[self._option]


class Sites(OptionRows):
    """The rows of messages that come with their sites."""

    def __init__(self, messages: Sequence[tuple[Sequence[TokenView], Sequence[Site], Memory]]):
        self.messages = messages
        self.sites = [site for _, sites, _ in messages for site in sites]
        numbers: dict[tuple[str, int], int] = {}
        case = [numbers.setdefault((it.unit, id(it.options)), len(numbers)) for it in self.sites]
        cases = [site[2:] for site in dict(zip(case, self.sites, strict=True)).values()]
        message = np.repeat(np.arange(len(messages)), _lengths([it for _, it, _ in messages]))
        spans = [site.start for site in self.sites], [site.end for site in self.sites]
        tokens = Tokens([views for views, _, _ in messages])
        super().__init__(tokens, cases, np.array([case, message, *spans], int))
        self.views = tokens.views


def _lengths(lists: Sequence[Sequence[object]]) -> np.ndarray:
    return np.fromiter(map(len, lists), int, len(lists))


def _starts(lengths: np.ndarray) -> np.ndarray:
    """Where each of some stretches starts, and where the last one ends."""
    return np.concatenate([[0], lengths.cumsum()])


def _ranges(starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """
    >>> _ranges(np.array([7, 3, 1]), np.array([2, 0, 3])).tolist()
    [7, 8, 1, 2, 3]
    """
    return np.arange(lengths.sum()) + np.repeat(starts - _starts(lengths)[:-1], lengths)


@lru_cache(_CACHED_TEXTS)
def _forms(text: str) -> tuple[str, ...]:
    return tuple(map(corpus_form, text.split()))
