"""Whether confidence means what it says, and what a threshold on it trades.

An outcome is one proposed change: its confidence from 0 to 1, and whether it is right.
"""

from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import NamedTuple

Outcomes = Sequence[tuple[float, bool]]


class CalibrationBin(NamedTuple):
    low: float
    high: float
    changes: int
    confidence: float  # the mean, in percent
    accuracy: float


class OperatingPoint(NamedTuple):
    threshold: float
    changes: int
    precision: float | None
    recall: float | None
    f1: float | None


def calibration_bins(outcomes: Outcomes, bins: int = 10) -> list[CalibrationBin]:
    """Bins of equal width, without the empty ones.

    >>> calibration_bins([(0.5, False), (1.0, True)], bins=2)
    [CalibrationBin(low=0.5, high=1.0, changes=2, confidence=75.0, accuracy=50.0)]
    """
    members: list[list[tuple[float, bool]]] = [[] for _ in range(bins)]
    for confidence, right in outcomes:
        if not 0 <= confidence <= 1:
            raise ValueError(f"confidence must be from 0 to 1, not {confidence}")
        members[min(int(confidence * bins), bins - 1)].append((confidence, right))
    return [
        CalibrationBin(
            index / bins,
            (index + 1) / bins,
            len(member),
            100 * fmean(confidence for confidence, _ in member),
            100 * fmean(right for _, right in member),
        )
        for index, member in enumerate(members)
        if member
    ]


def expected_calibration_error(outcomes: Outcomes, bins: int = 10) -> float:
    """The mean gap between confidence and accuracy, in points, with bins weighted by size.

    >>> expected_calibration_error([(0.75, True), (0.75, False)])
    25.0
    """
    return sum(
        abs(each.confidence - each.accuracy) * each.changes / len(outcomes)
        for each in calibration_bins(outcomes, bins)
    )


def operating_points(
    outcomes: Outcomes, needed_changes: int, thresholds: Iterable[float]
) -> list[OperatingPoint]:
    """The scores when only changes at least as confident as the threshold are made.

    >>> operating_points([(0.9, True), (0.4, False)], needed_changes=4, thresholds=[0.5])
    [OperatingPoint(threshold=0.5, changes=1, precision=100.0, recall=25.0, f1=40.0)]
    """
    points = []
    for threshold in thresholds:
        made = [bool(right) for confidence, right in outcomes if confidence >= threshold]
        totals = (len(made), needed_changes, (len(made) + needed_changes) / 2)
        scores = [100 * sum(made) / total if total else None for total in totals]
        points.append(OperatingPoint(threshold, len(made), *scores))
    return points
