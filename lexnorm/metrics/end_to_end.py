"""Scores for a system that decides by itself what to change."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple, Self

from corpora.message import Message
from lexnorm.metrics.judgements import Judgement, Outcome, items, judge
from lexnorm.metrics.metric import Metric


class ChangeCounts(NamedTuple):
    right: int
    wrong: int  # needed a change, and got another one
    spurious: int  # needed none
    missed: int

    @classmethod
    def of(cls, tokens: Iterable[Judgement]) -> Self:
        counts = Counter(token.outcome for token in tokens)
        return cls(*(counts[Outcome[field.upper()]] for field in cls._fields))

    @property
    def made(self) -> int:
        return self.right + self.wrong + self.spurious

    @property
    def needed(self) -> int:
        return self.right + self.wrong + self.missed


def change_counts(
    gold: Sequence[Message],
    predicted: Sequence[Message],
    ignore_case: bool = True,
    gold_as_written: bool = False,
) -> ChangeCounts:
    judged = judge(gold, predicted, ignore_case, gold_as_written)
    return ChangeCounts.of(chain.from_iterable(judged))


class ChangeMetric(Metric[Sequence[Message], Sequence[Message]]):
    unit = "message"

    def __init__(self, ignore_case: bool = True, gold_as_written: bool = False) -> None:
        self.ignore_case, self.gold_as_written = ignore_case, gold_as_written

    @property
    def case(self) -> str:
        return "lower" if self.ignore_case and self.gold_as_written else super().case

    @abstractmethod
    def fraction(self, counts: ChangeCounts) -> tuple[int, int]: ...

    def fractions(
        self, gold: Sequence[Message], predicted: Sequence[Message]
    ) -> Iterator[tuple[int, int]]:
        for item in items(judge(gold, predicted, self.ignore_case, self.gold_as_written)):
            yield self.fraction(ChangeCounts.of(item))


class Precision(ChangeMetric):
    key = "precision"
    label = "Precision"

    def fraction(self, counts: ChangeCounts) -> tuple[int, int]:
        return counts.right, counts.made


class Recall(ChangeMetric):
    key = "recall"
    label = "Recall"

    def fraction(self, counts: ChangeCounts) -> tuple[int, int]:
        return counts.right, counts.needed


class F1(ChangeMetric):
    """W-NUT 2015's: a wrong replacement costs both precision and recall."""

    key = "f1"
    label = "F1"

    def fraction(self, counts: ChangeCounts) -> tuple[int, int]:
        return 2 * counts.right, counts.made + counts.needed


class ErrorReduction(ChangeMetric):
    """MultiLexNorm's ERR: 0 for leaving the text alone, and negative for making it worse."""

    key = "err"
    label = "ERR"

    def fraction(self, counts: ChangeCounts) -> tuple[int, int]:
        return counts.right - counts.spurious, counts.needed


def end_to_end_metrics(ignore_case: bool, gold_as_written: bool = False) -> list[ChangeMetric]:
    kinds = (Precision, Recall, F1, ErrorReduction)
    return [kind(ignore_case, gold_as_written) for kind in kinds]
