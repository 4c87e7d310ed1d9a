"""The sites of many messages as arrays, so that their features are computed in bulk."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from lexnorm.model.memory import Memory
from lexnorm.model.reading import Site, TokenView
from lexnorm.resources.trigrams import BOUNDARY, Trigrams
from lexnorm.text.tokens import corpus_form

_REACH = 2  # a trigram model sees two words on either side
_CACHED_TEXTS = 1 << 15


class Fits(NamedTuple):
    """In log10: how much better than by chance a text suits each side, and its own probability."""

    left: np.ndarray
    right: np.ndarray
    alone: np.ndarray

    @property
    def both(self) -> np.ndarray:
        return self.left + self.right


class Sites:
    """The sites of many messages, flattened to one row for each option."""

    def __init__(self, messages: Sequence[tuple[Sequence[TokenView], Sequence[Site], Memory]]):
        self.messages = messages
        self.views = [view for views, _, _ in messages for view in views]
        self.sites = [site for _, sites, _ in messages for site in sites]
        self.sizes = np.array([len(views) for views, _, _ in messages], int)
        self.message_of_token = np.repeat(np.arange(len(messages)), self.sizes)
        counts = np.array([len(sites) for _, sites, _ in messages], int)
        options = np.array([len(site.options.words) for site in self.sites], int)
        self.first_rows = options.cumsum() - options
        # For each row: its site, its message, and its span within the message.
        self.site = np.repeat(np.arange(len(self.sites)), options)
        self.message = np.repeat(np.arange(len(messages)), counts)[self.site]
        self.start = np.array([site.start for site in self.sites], int)[self.site]
        self.end = np.array([site.end for site in self.sites], int)[self.site]
        self.size = self.sizes[self.message]
        self.offset = (self.sizes.cumsum() - self.sizes)[self.message]

    def total(self, of_tokens: np.ndarray) -> np.ndarray:
        """For each row, the sum over its message."""
        return np.bincount(self.message_of_token, of_tokens, len(self.sizes))[self.message]

    def at(self, of_tokens: np.ndarray, places: np.ndarray, outside: float = 0) -> np.ndarray:
        """For each row, the figure of the token at that place in its message."""
        inside = (places >= 0) & (places < self.size)
        return np.where(inside, of_tokens.take(self.offset + places, mode="clip"), outside)

    def best(self, of_rows: np.ndarray) -> np.ndarray:
        """For each row, the highest figure among its site's options."""
        return np.maximum.reduceat(of_rows, self.first_rows)[self.site]

    def fits(self, model: Trigrams) -> tuple[Fits, Fits]:
        """For each row: how its token fits, and how its option does."""
        forms, sequence, owner, sides = self._windows
        words = np.append(model.numbered(forms), BOUNDARY)[sequence]
        alone = model.alone(words)
        gains = model.in_sequence(words) - alone
        own, after = sides
        count = len(self.sites) + len(self.site)
        sums = np.array(
            [np.bincount(owner, each, count) for each in (gains * own, gains * after, alone * own)]
        )
        return Fits(*sums[:, self.site]), Fits(*sums[:, len(self.sites) :])

    @cached_property
    def _windows(self) -> tuple[list[str], np.ndarray, np.ndarray, tuple[np.ndarray, np.ndarray]]:
        """Every unit, then every option, each between its neighbours, as one sequence.

        Gives the words; for each place in the sequence its word, or -1 beyond the message, and
        its text; and whether the place is one of the text's own, or after them.
        """
        likely = [view.likely for view in self.views]
        texts = [site.unit for site in self.sites]
        texts += chain.from_iterable([site.options.words for site in self.sites])
        pieces = [*likely, *map(_forms, texts)]
        starts = np.concatenate([[0], np.fromiter(map(len, pieces), int).cumsum()])
        rows = np.concatenate([self.first_rows, np.arange(len(self.site))])
        offset, text_starts = self.offset[rows], starts[len(likely) :]
        lengths = np.diff(text_starts)
        owner = np.repeat(np.arange(len(texts)), lengths + 2 * _REACH)
        window_starts = text_starts[:-1] - text_starts[0] + 2 * _REACH * np.arange(len(texts))
        place = np.arange(len(owner)) - window_starts[owner] - _REACH
        before, after = place < 0, place >= lengths[owner]
        own = ~(before | after)
        left = starts[offset + self.start[rows]][owner] + place
        right = (starts[offset + self.end[rows]] - lengths)[owner] + place
        beside = np.where(before, left, right)
        inside = beside >= starts[offset][owner]
        inside &= beside < starts[offset + self.size[rows]][owner]
        sequence = np.where(own, text_starts[owner] + place, np.where(inside, beside, -1))
        return list(chain.from_iterable(pieces)), sequence, owner, (own, after)

    @cached_property
    def gate_log_odds(self) -> np.ndarray:
        return np.concatenate([[], *(site.options.features[:, -1] for site in self.sites)])


@lru_cache(_CACHED_TEXTS)
def _forms(text: str) -> tuple[str, ...]:
    return tuple(map(corpus_form, text.split()))
