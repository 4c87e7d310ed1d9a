"""The standard words of a language, and how common any spelling is in general text."""

import json
from collections.abc import Iterable
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Self

from corpora.message import Message
from lexnorm.resources.word_table import read_word_table, write_word_table

_COMMONEST_CHECKED = 5000  # a real dictionary lacks some of so many commonest spellings


class Vocabulary:
    def __init__(
        self, language: str, words: dict[str, float], general: dict[str, float] | Path | None = None
    ) -> None:
        self.language = language
        # Natural-log probabilities, commonest first.
        self.words = words
        self._general = general or {}

    def __contains__(self, word: str) -> bool:
        return word in self.words

    def __len__(self) -> int:
        return len(self.words)

    @cached_property
    def general(self) -> dict[str, float]:
        """Log probabilities of all spellings in general text, standard or not; may be empty."""
        if isinstance(self._general, Path):
            return read_word_table(self._general, float)
        return self._general

    @cached_property
    def from_frequencies(self) -> bool:
        """Whether the words are simply the commonest spellings, so that some are not standard."""
        return bool(self.general) and all(
            word in self for word in islice(self.general, _COMMONEST_CHECKED)
        )

    @classmethod
    def build(
        cls, language: str, word_list: Path | None = None, fallback: Iterable[Message] = ()
    ) -> Self:
        """From the user's list, else a public one, else the standard side of `fallback`."""
        from lexnorm.resources.word_lists import general_frequencies, standard_words

        general = general_frequencies(language)
        return cls(language, standard_words(language, general, word_list, fallback), general)

    def save(self, folder: Path) -> None:
        (folder / "language.json").write_text(json.dumps(self.language), encoding="utf-8")
        write_word_table(self.words, folder / "words.tsv")
        write_word_table(self.general, folder / "general.tsv")

    @classmethod
    def load(cls, folder: Path) -> Self:
        language = json.loads((folder / "language.json").read_text(encoding="utf-8"))
        return cls(language, read_word_table(folder / "words.tsv", float), folder / "general.tsv")


def has_word_list(language: str) -> bool:
    from lexnorm.resources.word_lists import wordfreq_languages

    return bool(wordfreq_languages(language))
