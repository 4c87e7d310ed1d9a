"""Plain accuracy, for tags."""

from collections.abc import Iterator, Sequence

from lexnorm.metrics.metric import Metric


class Accuracy(Metric[Sequence[str], Sequence[str]]):
    """The share of tags that equal gold's.

    >>> Accuracy().value(["NUM", "LSEQ"], ["NUM", "EXPN"])
    50.0
    """

    key = "accuracy"
    label = "Accuracy"
    unit = "token"
    ignore_case = False

    def fractions(self, gold: Sequence[str], predicted: Sequence[str]) -> Iterator[tuple[int, int]]:
        return ((wanted == given, 1) for wanted, given in zip(gold, predicted, strict=True))
