"""Tokenize unlabelled text, and count its tokens."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import Self

from lexnorm.resources.word_table import read_word_table, write_word_table
from lexnorm.text.tokens import Tokenizer, corpus_form


class CorpusCounts:
    def __init__(self, counts: dict[str, int], capitalized: dict[str, int]) -> None:
        self.counts = counts
        # Times written like a name: a capital and then small letters, after another word.
        self.capitalized = capitalized

    @cached_property
    def total(self) -> int:
        return sum(self.counts.values())

    def save(self, folder: Path) -> None:
        write_word_table(self.counts, folder / "counts.tsv")
        write_word_table(self.capitalized, folder / "capitalized.tsv")

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(
            read_word_table(folder / "counts.tsv", int),
            read_word_table(folder / "capitalized.tsv", int),
        )


def tokenize_corpus(lines: Iterable[str], language: str, out_file: Path) -> CorpusCounts:
    """Write one message a line, in corpus forms."""
    tokenizer = Tokenizer(language)
    counts: Counter[str] = Counter()
    capitalized: Counter[str] = Counter()
    with out_file.open("w", encoding="utf-8", newline="\n") as output:
        for line in lines:
            words = tokenizer.words(line)
            if not words:
                continue
            forms = list(map(corpus_form, words))
            counts.update(forms)
            for before, word, form in zip(words, words[1:], forms[1:], strict=False):
                if word.istitle() and before.isalpha():
                    capitalized[form] += 1
            output.write(" ".join(forms) + "\n")
    return CorpusCounts(dict(counts.most_common()), dict(capitalized.most_common()))
