"""The saved part, and how it revises the base model's choices."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Self

from lexnorm.adapting.familiarity import Familiarity
from lexnorm.adapting.occurrences import Occurrence
from lexnorm.adapting.relatives import Relatives
from lexnorm.errors import ModelError
from lexnorm.model.best import Best
from lexnorm.model.choices import Choice
from lexnorm.model.decisions import MAX_SPAN, unit_of
from lexnorm.text.casing import Shape, shape_of

PART = "adaptation"
_FILE = "lessons.json"
_VERSION = "Adaptation.v1"
_BASE_IS_SURE = 0.9  # a guess from a related word does not overrule such a change
_LEAST_SHOWN = 0.001  # a form below this chance is no alternative


@dataclass(frozen=True)
class Lessons:
    """All words are folded, but for the values of `rules` and `capitals`."""

    # Listed replacements, which always apply. A word that replaces itself stays.
    rules: dict[str, str] = field(default_factory=dict)
    # For the units that the base model got wrong or doubted: by form, each feature's log odds.
    weights: dict[str, dict[str, dict[str, float]]] = field(default_factory=dict)
    # Those of them that were seen with capitals, and so are no names when they have some.
    capitalized: list[str] = field(default_factory=list)
    # The usual form of each word that is no everyday one, for its relatives.
    usual: dict[str, str] = field(default_factory=dict)
    # Words whose capitals are their own, and how often the labels restore them.
    capitals: dict[str, tuple[str, float]] = field(default_factory=dict)
    # Words for which a review approved of the model's choice in each context.
    approved: list[str] = field(default_factory=list)
    version: str = _VERSION

    def save(self, folder: Path) -> None:
        (folder / _FILE).write_text(json.dumps(asdict(self)), encoding="utf-8")

    @classmethod
    def load(cls, folder: Path) -> Self:
        stored = json.loads((folder / _FILE).read_bytes())
        if stored["version"] != _VERSION:
            raise ModelError(f"the model has an {stored['version']}, which is too new; upgrade it")
        return cls(**stored)


class Adaptation:
    def __init__(self, lessons: Lessons, best: Best) -> None:
        self.lessons = lessons
        self.spellings = {word: written for word, (written, _) in lessons.capitals.items()}
        self._familiarity = Familiarity(best.resources)
        self._fold = best.resources.vocabulary.casing.fold
        self._relatives = Relatives(lessons.usual, self._familiarity)
        self._labelled_before = best.learned.memory.outcomes
        self._capitalized = frozenset(lessons.capitalized)
        self._span_openers = {unit.partition(" ")[0] for unit in lessons.weights if " " in unit}

    def rules_over(self, earlier: Mapping[str, str]) -> dict[str, str]:
        """With the base model's listed replacements, less those that the new data speaks of."""
        kept = {noisy: it for noisy, it in earlier.items() if noisy not in self.lessons.weights}
        return kept | self.lessons.rules

    def revised(self, tokens: Sequence[str], choices: list[Choice]) -> list[Choice]:
        if not (opinions := self.opinions(tokens, choices)):
            return choices
        others = [choice for choice in choices if choice[:2] not in opinions]
        return others + [Choice(*span, ranked) for span, ranked in opinions.items() if ranked]

    def opinions(
        self, tokens: Sequence[str], choices: Sequence[Choice]
    ) -> dict[tuple[int, int], list[tuple[str, float]]]:
        """The changes for the spans that the new data speaks of, best first."""
        folded = list(map(self._fold, tokens))
        base = {(start, end): ranked for start, end, ranked in choices}
        opinions = {}
        for start, end in self._spans(folded):
            found = Occurrence(tokens, folded, start, end, dict(base.get((start, end), ())))
            if (chances := self._chances(found)) is not None:
                changes = [it for it in chances.items() if it[1] >= _LEAST_SHOWN]
                opinions[start, end] = sorted(changes, key=lambda it: -it[1])
        return opinions

    def forms(self, word: str) -> list[str]:
        """What the new data makes of a folded word that is known to be noisy."""
        lessons = self.lessons
        forms = [self._fold(lessons.rules.get(word, word)), lessons.usual.get(word, word)]
        forms += lessons.weights.get(word, ())
        if word not in lessons.usual and (relative := self._relatives.of(word)):
            forms.append(relative.form)
        return [form for form in dict.fromkeys(forms) if form and form != word]

    def _spans(self, folded: Sequence[str]) -> Iterator[tuple[int, int]]:
        weights, capitals, relative = self.lessons.weights, self.spellings, self._relatives.of
        for start, word in enumerate(folded):
            if word in weights or word in capitals or relative(word):
                yield start, start + 1
            if word in self._span_openers:
                for end in range(start + 2, min(start + MAX_SPAN, len(folded)) + 1):
                    if unit_of(folded, start, end) in weights:
                        yield start, end

    def _chances(self, found: Occurrence) -> dict[str, float] | None:
        """None leaves the span to the base model."""
        unit, lessons, chances = found.unit, self.lessons, None
        if unit in lessons.weights:
            doubtful = unit not in self._capitalized and not self._familiarity.is_rare(unit)
            if not (doubtful and _may_be_a_name(found)):
                chances = found.chances(lessons.weights[unit], self._familiarity)
                del chances[unit]
        elif unit not in lessons.usual and unit not in self._labelled_before:
            chances = self._by_relative(found)
        if unit in lessons.capitals and found.tokens[found.start].islower():
            chances = dict(found.base if chances is None else chances)
            written, share = lessons.capitals[unit]
            chances[written] = share * (1 - sum(chances.values()))
        return chances

    def _by_relative(self, found: Occurrence) -> dict[str, float] | None:
        if not (relative := self._relatives.of(found.unit)):
            return None
        form, confidence = relative
        if form != found.unit and (
            found.base_chance(form) >= confidence
            or max(found.base.values(), default=0) >= _BASE_IS_SURE
            or _may_be_a_name(found)
        ):
            return None
        chances = {other: (1 - confidence) * chance for other, chance in found.base.items()}
        if form != found.unit:
            chances[form] = chances.get(form, 0.0) + confidence
        return chances


def _may_be_a_name(found: Occurrence) -> bool:
    """Whether it has capitals that neither the start of a sentence nor shouting explains."""
    tokens, start = found.tokens, found.start
    shape = shape_of(tokens[start])
    if shape in (Shape.LOWER, Shape.UNCASED):
        return False
    if shape is Shape.UPPER:
        return not "".join([*tokens[:start], *tokens[found.end :]]).isupper()
    return shape is Shape.MIXED or not opens_sentence(tokens, start)


def opens_sentence(tokens: Sequence[str], position: int) -> bool:
    return not position or tokens[position - 1][-1:] in '.!?…"“:'
