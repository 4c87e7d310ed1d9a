from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

import numpy as np

_Item = TypeVar("_Item")

class Trees:
    def __init__(
        self,
        nodes: Sequence[tuple[float, int, int, int]],
        values: Sequence[float],
        roots: Sequence[int],
        depths: Sequence[int],
        features: int,
        outputs: int,
        /,
    ) -> None: ...
    @staticmethod
    def of_arrays(
        thresholds: np.ndarray,
        links: np.ndarray,
        values: np.ndarray,
        roots: np.ndarray,
        features: int,
        outputs: int,
        /,
    ) -> Trees: ...
    def predict(self, rows: np.ndarray, /) -> np.ndarray: ...

class DictionarySearch:
    def __init__(
        self,
        words: Sequence[str],
        costs: Sequence[float],
        rules: Sequence[tuple[str, str, float]],
        unseen_cost: float,
        repeat_cost: float,
        beam: int,
        margin: float,
        /,
    ) -> None: ...
    def search(self, token: str, top: int, /) -> list[tuple[str, float]]: ...
    def other_words(self, marked: str, token: str, top: int, /) -> list[tuple[str, float]]: ...

class OpenSearch:
    def __init__(
        self,
        words: Sequence[str],
        order: int,
        weight: float,
        rules: Sequence[tuple[str, str, float]],
        unseen_cost: float,
        repeat_cost: float,
        beam: int,
        margin: float,
        /,
    ) -> None: ...
    def search(self, token: str, top: int, /) -> list[tuple[str, float]]: ...
    def other_words(self, marked: str, token: str, top: int, /) -> list[tuple[str, float]]: ...

class WordIndex:
    def __init__(self, words: Iterable[str], /) -> None: ...
    @staticmethod
    def of_parts(text: bytes, separator: str, /) -> WordIndex: ...
    @staticmethod
    def of_table(text: bytes, /) -> tuple[WordIndex, np.ndarray]: ...
    def __len__(self) -> int: ...
    def row(self, word: str, /) -> int: ...
    def rows(self, words: Iterable[str], /) -> np.ndarray: ...
    def append(self, words: Iterable[str], /) -> None: ...
    def rows_of_joined(self, words: WordIndex, parts: np.ndarray, joiner: str, /) -> np.ndarray: ...
    def words(self) -> list[str]: ...

class TrigramModel:
    def __init__(self, arrays: Mapping[str, np.ndarray], /) -> None: ...
    def in_sequence(self, words: np.ndarray, /) -> np.ndarray: ...
    def fits(self, words: np.ndarray, places: np.ndarray, boundary: int, /) -> np.ndarray: ...

def distinct(items: list[_Item], /) -> tuple[list[_Item], np.ndarray]: ...
def squeezed(texts: Iterable[str], dropped: str, /) -> list[str]: ...
def with_sorted_letters(texts: Iterable[str], /) -> list[str]: ...
