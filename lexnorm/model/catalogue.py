"""Arrays and lists of texts that only grow, so that what was worked out for a row stays right."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np

from lexnorm.native import WordIndex

NO_TEXT = 0  # the number of the empty text
_Compute = Callable[[list[str]], np.ndarray]


class Growing:
    """An array with room to spare, so that adding a few rows does not copy all the others."""

    def __init__(self, first: np.ndarray) -> None:
        self.rows = self._room = first

    def __len__(self) -> int:
        return len(self.rows)

    def extend(self, rows: np.ndarray) -> None:
        old, size = len(self), len(self) + len(rows)
        if size > len(self._room):
            self._room = np.empty((size + size // 2, *self.rows.shape[1:]), self.rows.dtype)
            self._room[:old] = self.rows
        self._room[old:size] = rows
        self.rows = self._room[:size]


class Catalogue:
    """Texts by number."""

    def __init__(self) -> None:
        self.texts = [""]
        self._numbers = {"": NO_TEXT}
        self._columns: dict[_Compute, Growing] = {}
        self._listed = WordIndex(())

    def numbered(self, texts: Iterable[str]) -> np.ndarray:
        """
        >>> Catalogue().numbered(["to", "be", "to", ""]).tolist()
        [1, 2, 1, 0]
        """
        texts, numbers = list(texts), self._numbers
        found = np.array([numbers.setdefault(text, len(numbers)) for text in texts], int)
        new = np.flatnonzero(found >= len(self.texts)).tolist()
        self.texts += dict.fromkeys(map(texts.__getitem__, new))
        return found

    def column(self, compute: _Compute) -> np.ndarray:
        """A row for each text. `compute` names the column too, and is given each text only once."""
        if (column := self._columns.get(compute)) is None:
            column = self._columns[compute] = Growing(compute(self.texts[:]))
        elif len(column) < len(self.texts):
            column.extend(compute(self.texts[len(column) :]))
        return column.rows

    def rows_in(self, index: WordIndex, joiner: str, *parts: np.ndarray) -> np.ndarray:
        """Joins the texts that have the same place in each part. Their rows in the index, or -1.

        >>> words = Catalogue()
        >>> both = words.numbered(["to", "day"])
        >>> words.rows_in(WordIndex(["now", "to-day"]), "-", both, both[::-1]).tolist()
        [1, -1]
        """
        self._listed.append(self.texts[len(self._listed) :])
        return index.rows_of_joined(self._listed, np.column_stack(parts), joiner)


def lengths_of(lists: Sequence[Sequence[object]]) -> np.ndarray:
    return np.fromiter(map(len, lists), int, len(lists))


def starts_of(lengths: np.ndarray) -> np.ndarray:
    """Where each of some stretches starts, and where the last one ends."""
    return np.concatenate([[0], lengths.cumsum()])


def ranges(starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """
    >>> ranges(np.array([7, 3, 1]), np.array([2, 0, 3])).tolist()
    [7, 8, 1, 2, 3]
    """
    return np.arange(lengths.sum()) + np.repeat(starts - starts_of(lengths)[:-1], lengths)
