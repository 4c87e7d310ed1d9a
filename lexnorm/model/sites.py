"""The sites of many messages as arrays, so that their features are computed in bulk."""

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import chain, pairwise
from typing import NamedTuple, Self

import numpy as np

from lexnorm.model.catalogue import NO_TEXT, lengths_of, ranges, starts_of
from lexnorm.model.reading import Reading, Site, TokenView
from lexnorm.model.type_table import TypeTable
from lexnorm.native import distinct
from lexnorm.resources.trigrams import Trigrams


class Fits(NamedTuple):
    """In log10: how much better than by chance a text suits each side, and its own probability."""

    left: np.ndarray
    right: np.ndarray
    alone: np.ndarray

    @property
    def both(self) -> np.ndarray:
        return self.left + self.right


class Tokens:
    """The tokens of many messages in a row. A token's type is its view's number in the table."""

    def __init__(self, table: TypeTable, types: np.ndarray, sizes: np.ndarray) -> None:
        self.table, self.type, self.sizes = table, types, sizes
        self.offsets = starts_of(sizes)
        self.message = np.repeat(np.arange(len(sizes)), sizes)
        self.folded = self["folded"]

    def __getitem__(self, name: str) -> np.ndarray:
        return self.table.of_views[name].take(self.type)

    def each(self, of_spellings: Callable[[list[str]], np.ndarray]) -> np.ndarray:
        """For each token, the figure of its folded spelling. The table remembers the function's."""
        return self.table.spellings.column(of_spellings).take(self.folded, axis=0)

    @cached_property
    def likely(self) -> tuple[np.ndarray, np.ndarray]:
        """The likely words in a row, and where each token's start."""
        lengths = self["length"]
        return self.table.forms.rows[ranges(self["start"], lengths)], starts_of(lengths)

    @cached_property
    def outer_words(self) -> np.ndarray:
        """Two rows: each token's first likely word, and its last."""
        words, starts = self.likely
        found = np.append(words, NO_TEXT)[[starts[:-1], starts[1:] - 1]]
        return np.where(np.diff(starts), found, NO_TEXT)


class Sites:
    """One row for each option of each site."""

    def __init__(self, tokens: Tokens, sites: np.ndarray) -> None:
        """`sites` has four rows: case, message, start and end. They are in the messages' order."""
        self.tokens, self.table, self.sites = tokens, tokens.table, sites
        self.case = case = sites[0]
        counts = self.table.of_cases["options"][case]
        self.first_rows = starts_of(counts)[:-1]
        # For each row: its site, its message, its span within the message, and its option.
        self.site = np.repeat(np.arange(len(case)), counts)
        self.message, self.start, self.end = sites[1:].take(self.site, axis=1)
        self.size, self.offset = tokens.sizes[self.message], tokens.offsets[self.message]
        option = ranges(self.table.of_cases["first_option"][case], counts)
        self.phrase = self.table.of_options["phrase"][option]
        self.gate_log_odds = self.table.of_options["gate_log_odds"][option]

    @classmethod
    def of(cls, readings: Sequence[tuple[Sequence[TokenView], Sequence[Site]]]) -> Self:
        table, messages = TypeTable(), [views for views, _ in readings]
        views, types = distinct(list(chain.from_iterable(messages)))
        table.add_views(views)
        sites = [site for _, sites in readings for site in sites]
        case = table.numbered_cases([(site.unit, site.options) for site in sites])
        message = np.repeat(np.arange(len(readings)), lengths_of([it for _, it in readings]))
        spans = [site.start for site in sites], [site.end for site in sites]
        tokens = Tokens(table, types, lengths_of(messages))
        return cls(tokens, np.array([case, message, *spans], int))

    @cached_property
    def readings(self) -> list[Reading]:
        views = list(map(self.table.views.__getitem__, self.tokens.type.tolist()))
        readings = [Reading(views[a:b], []) for a, b in pairwise(self.tokens.offsets.tolist())]
        for case, message, start, end in self.sites.T.tolist():
            readings[message].sites.append(Site(start, end, *self.table.cases[case]))
        return readings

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
        words, places, own, options = self._windows
        sums = model.fits(self.table.spellings.column(model.numbered)[words], places)
        return Fits(*sums[:, own]), Fits(*sums[:, options])

    @cached_property
    def _windows(self) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
        """What `Trigrams.fits` takes, and for each row the places of its unit and its option.

        A site's options follow its unit, since they ask for many of the same n-grams.
        """
        table, (text, starts) = self.table, self.tokens.likely
        units = self.first_rows + np.arange(len(self.case))
        options = np.arange(len(self.site)) + self.site + 1
        phrase, row = np.empty((2, len(units) + len(options)), int)
        phrase[units], row[units] = table.of_cases["phrase"][self.case], self.first_rows
        phrase[options], row[options] = self.phrase, np.arange(len(options))
        lengths = table.of_phrases["length"][phrase]
        forms = table.forms.rows[ranges(table.of_phrases["start"][phrase], lengths)]
        own_starts = len(text) + starts_of(lengths)
        around = [starts[self.offset + at][row] for at in (0, self.start, self.end, self.size)]
        places = np.column_stack([*around, own_starts[:-1], own_starts[1:]])
        return np.concatenate([text, forms]), places, units[self.site], options
