"""What every metric offers. Each is a ratio of two sums over independent items."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

import numpy as np

from lexnorm.metrics import resampling

Gold = TypeVar("Gold")
Predicted = TypeVar("Predicted")


@dataclass(frozen=True)
class Score:
    """A percentage and its 95% interval. Both are None where there was nothing to count."""

    value: float | None
    interval: tuple[float, float] | None
    signature: str


@dataclass(frozen=True)
class Comparison:
    difference: float  # in points, above the baseline
    interval: tuple[float, float] | None
    p_value: float  # two-sided


class Metric(ABC, Generic[Gold, Predicted]):
    key: str  # its name in JSON
    label: str
    unit: str  # what is resampled
    ignore_case: bool = True

    @abstractmethod
    def fractions(self, gold: Gold, predicted: Predicted) -> Iterable[tuple[int, int]]:
        """Each item's share of the numerator and of the denominator."""

    @property
    def case(self) -> str:
        return "ignore" if self.ignore_case else "exact"

    @property
    def signature(self) -> str:
        """How the figure was computed. Compare only figures with equal signatures.

        >>> from lexnorm.metrics.accuracy import Accuracy
        >>> Accuracy().signature
        'accuracy|case:exact|unit:token|resamples:2000|seed:12345'
        """
        return (
            f"{self.key}|case:{self.case}|unit:{self.unit}"
            f"|resamples:{resampling.RESAMPLES}|seed:{resampling.SEED}"
        )

    def value(self, gold: Gold, predicted: Predicted) -> float:
        """The bare figure, for tuning; 0 where there is nothing to count.

        >>> from lexnorm.metrics.accuracy import Accuracy
        >>> Accuracy().value(["NUM", "URL"], ["NUM", "NUM"])
        50.0
        """
        return _value(self._items(gold, predicted))

    def score(self, gold: Gold, predicted: Predicted) -> Score:
        """The figure with its bootstrap interval.

        >>> from lexnorm.metrics.accuracy import Accuracy
        >>> score = Accuracy().score(["NUM", "URL"], ["NUM", "NUM"])
        >>> score.value, score.interval
        (50.0, (0.0, 100.0))
        """
        items = self._items(gold, predicted)
        if not items[:, 1].any():
            return Score(None, None, self.signature)
        samples = resampling.percent(resampling.bootstrap_totals(items))
        return Score(_value(items), resampling.central_interval(samples), self.signature)

    def compare(self, gold: Gold, predicted: Predicted, baseline: Predicted) -> Comparison:
        """A paired bootstrap interval for the difference, and a paired randomization test.

        >>> from lexnorm.metrics.accuracy import Accuracy
        >>> gold = ["NUM"] * 20
        >>> gain = Accuracy().compare(gold, predicted=gold, baseline=["NUM", "URL"] * 10)
        >>> gain.difference, gain.p_value < 0.05
        (50.0, True)
        """
        ours, theirs = self._items(gold, predicted), self._items(gold, baseline)
        *_, differences = resampling.paired_bootstrap(theirs, ours)
        return Comparison(
            _value(ours) - _value(theirs),
            resampling.central_interval(differences),
            resampling.randomization_p_value(ours, theirs),
        )

    def paired_bootstrap(
        self, gold: Gold, baseline: Predicted, predicted: Predicted, stream: int
    ) -> np.ndarray:
        """Resamples of both figures and of the gain, for averaging over test sets.

        Each test set needs its own `stream` of random numbers.

        >>> from lexnorm.metrics.accuracy import Accuracy
        >>> Accuracy().paired_bootstrap(["NUM"], ["URL"], ["NUM"], stream=1).mean(axis=1).tolist()
        [0.0, 100.0, 100.0]
        """
        items = self._items(gold, baseline), self._items(gold, predicted)
        return resampling.paired_bootstrap(*items, stream)

    def _items(self, gold: Gold, predicted: Predicted) -> np.ndarray:
        return np.array(list(self.fractions(gold, predicted)), dtype=np.int64).reshape(-1, 2)


def _value(items: np.ndarray) -> float:
    return float(np.nan_to_num(resampling.percent(items.sum(axis=0))))
