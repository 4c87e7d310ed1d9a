"""What dictionaries and unlabelled text say of an English spelling, apart from its frequency."""

from collections.abc import Iterable
from itertools import repeat
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

_WORDS, _FACTS = "words.txt", "facts.npy"


class Facts(NamedTuple):
    """Each is a byte."""

    # Whether a spelling dictionary has it in lower case, as a name, and in capitals.
    lower: int = 0
    title: int = 0
    upper: int = 0
    pronounced: int = 0  # CMUdict has it, as it has most names
    recent: int = 0  # our list of words that dictionaries lack has it
    # How often it is written so inside a sentence, from 1 for never to 11 for always; 0 if unseen.
    title_share: int = 0
    upper_share: int = 0
    # By how many nats it is commoner in some other language than in English.
    foreign: int = 0


_NOTHING = Facts()


class WordFacts:
    def __init__(self, words: list[str], facts: np.ndarray) -> None:
        """`facts` has a row for each fact, and a last column for the words that are not listed."""
        self._words, self._facts = words, facts
        self._columns = dict(zip(words, range(len(words)), strict=True))

    @classmethod
    def of(cls, known: dict[str, Facts]) -> Self:
        words = sorted(known)
        return cls(words, np.array([*map(known.get, words), _NOTHING], np.uint8).T.copy())

    def about(self, word: str) -> Facts:
        column = self._columns.get(word)
        return _NOTHING if column is None else Facts(*self._facts[:, column].tolist())

    def columns(self, words: Iterable[str]) -> dict[str, np.ndarray]:
        """Each fact for each of the folded words."""
        columns = np.fromiter(map(self._columns.get, words, repeat(-1)), np.int64)
        return dict(zip(Facts._fields, self._facts.take(columns, axis=1), strict=False))

    def capital_spellings(self, words: Iterable[str]) -> dict[str, str]:
        """Those of the words that are only ever names, and `I`, as they are written."""
        words = list(words)
        facts = self.columns(words)
        named = np.flatnonzero((facts["title"] > 0) & (facts["lower"] + facts["recent"] == 0))
        names = {words[at]: words[at].capitalize() for at in named.tolist()}
        return names | {f"i{ending}": f"I{ending}" for ending in ("", "'m", "'d", "'ll", "'ve")}

    def save(self, folder: Path) -> None:
        (folder / _WORDS).write_text("\n".join(self._words), encoding="utf-8", newline="\n")
        np.save(folder / _FACTS, self._facts)

    @classmethod
    def load(cls, folder: Path) -> Self:
        words = (folder / _WORDS).read_text(encoding="utf-8").split("\n")
        return cls(words, np.load(folder / _FACTS))
