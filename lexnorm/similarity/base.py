"""What the variants of Eq. 1 share: the two constraints, the ranking and the induced lexicon."""

import json
import unicodedata
from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from itertools import islice
from pathlib import Path
from typing import Any, ClassVar, Self

import numpy as np
from threadpoolctl import threadpool_limits

from lexnorm.generator import Candidate, Generator, TrainingPairs
from lexnorm.resources import Resources
from lexnorm.similarity.overlap import MAX_WORD_LENGTH
from lexnorm.similarity.word_group import WordGroup

_SETTINGS_FILE = "settings.json"
_LEXICON_FILE = "lexicon.tsv"


@dataclass(frozen=True)
class LexiconSettings:
    lexicon_min_count: int = 5  # of a token in the corpus, to be listed in lexicon.tsv
    lexicon_candidates: int = 3
    # How many of the commonest standard words may be proposed; by default all.
    words: int | None = field(default=None, kw_only=True)

    def __post_init__(self) -> None:
        if min(self.lexicon_min_count, self.lexicon_candidates) < 1:
            raise ValueError("lexicon_min_count and lexicon_candidates must be above 0")
        if self.words is not None and self.words < 1:
            raise ValueError("words must be above 0")


class CorpusSimilarity(Generator):
    """Scores are computed when asked for, which gives what the paper's table would hold."""

    Settings: ClassVar[type[Any]] = LexiconSettings
    needs: ClassVar[tuple[str, ...]] = ("vocabulary", "counts", "vectors")
    supervised = False

    def __init__(self, resources: Resources, settings: Any) -> None:
        self._resources = resources
        self._settings = settings
        self._groups: dict[str, WordGroup] = {}

    @abstractmethod
    def _similarities(self, token: str, group: WordGroup) -> np.ndarray:
        """sim(w, t) for each word of the group. Only those above 0 become candidates."""

    @classmethod
    def train(cls, pairs: TrainingPairs, resources: Resources, settings: Any) -> Self:
        return cls(resources, settings)

    def save(self, folder: Path) -> None:
        (folder / _SETTINGS_FILE).write_text(json.dumps(asdict(self._settings)), encoding="utf-8")
        with threadpool_limits(1):
            lexicon = "".join(self._lexicon_lines())
        (folder / _LEXICON_FILE).write_text(lexicon, encoding="utf-8", newline="\n")

    @classmethod
    def load(cls, folder: Path, resources: Resources) -> Self:
        settings = json.loads((folder / _SETTINGS_FILE).read_text(encoding="utf-8"))
        return cls(resources, cls.Settings(**settings))

    def propose(self, token: str, top: int) -> list[Candidate]:
        if not _is_letters_and_digits(token):  # constraint II
            return []
        group = self._group(token[0])  # constraint I
        if not group.words:
            return []
        scores = self._similarities(token, group)
        needed = min(top + 1, len(scores))  # one of them may be the token itself
        rows = np.flatnonzero((scores >= np.partition(scores, -needed)[-needed]) & (scores > 0))
        rows = rows[np.argsort(-scores[rows], kind="stable")[:needed]]
        found = [Candidate(group.words[row], float(scores[row])) for row in rows.tolist()]
        return [candidate for candidate in found if candidate.word != token][:top]

    def _group(self, initial: str) -> WordGroup:
        if initial not in self._groups:
            counts = self._resources.counts.counts
            words = [
                word
                for word in islice(self._resources.vocabulary.words, self._settings.words)
                if word.startswith(initial) and word in counts and len(word) <= MAX_WORD_LENGTH
            ]
            self._groups[initial] = WordGroup(words, self._resources)
        return self._groups[initial]

    def _lexicon_lines(self) -> Iterator[str]:
        yield "noisy\tstandard\trank\tsimilarity\tcount\n"
        for token, count in self._resources.counts.counts.items():
            if (
                count >= self._settings.lexicon_min_count
                and token not in self._resources.vocabulary
            ):
                (found,) = self.candidates([token], self._settings.lexicon_candidates)
                for rank, (word, score) in enumerate(found, 1):
                    yield f"{token}\t{word}\t{rank}\t{score:.5g}\t{count}\n"


def _is_letters_and_digits(token: str) -> bool:
    # Many scripts write vowels as marks, which `isalnum` refuses.
    return token.isalnum() or all(unicodedata.category(c)[0] in "LMN" for c in token)
