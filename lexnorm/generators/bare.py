"""The words that differ from a token only in marks and repeats: duoc → được, jooo → jo."""

from collections import defaultdict
from functools import cached_property
from pathlib import Path
from typing import Self

from lexnorm.generator import Candidate, Generator, NoSettings, TrainingPairs
from lexnorm.resources import Resources
from lexnorm.text.scripts import bare


class Bare(Generator):
    supervised = False

    def __init__(self, resources: Resources) -> None:
        self._words = resources.vocabulary.words

    @classmethod
    def train(cls, pairs: TrainingPairs, resources: Resources, settings: NoSettings) -> Self:
        return cls(resources)

    def save(self, folder: Path) -> None:
        """The vocabulary is all that it needs."""

    @classmethod
    def load(cls, folder: Path, resources: Resources) -> Self:
        return cls(resources)

    @cached_property
    def _by_bare_form(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for word in self._words:
            found[bare(word)].append(word)
        return dict(found)

    def propose(self, token: str, top: int) -> list[Candidate]:
        words = self._by_bare_form.get(bare(token), ())
        return [Candidate(word, self._words[word]) for word in words if word != token][:top]
