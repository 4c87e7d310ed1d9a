"""The bootstrap and the randomization test, on rows of (numerator, denominator).

Most rows are alike, so both draw how often each distinct row occurs. That is fast, and makes the
result independent of the order of the items.
"""

import numpy as np

RESAMPLES = 2000  # part of every signature, as is the seed
SEED = 12345  # fixed, so that the same predictions get the same interval
_INTERVAL_PERCENTILES = (2.5, 97.5)  # the middle 95%
_ROUNDING_SLACK = 1e-9  # so that an equal gap counts as equal


def percent(totals: np.ndarray) -> np.ndarray:
    """The ratio along the last axis; NaN where the denominator is 0.

    >>> percent(np.array([[1, 4], [0, 0]])).tolist()
    [25.0, nan]
    """
    return 100 * totals[..., 0] / np.where(totals[..., 1] == 0, np.nan, totals[..., 1])


def bootstrap_totals(items: np.ndarray, stream: int = 0) -> np.ndarray:
    """Column sums of each resample, drawn with replacement.

    >>> bootstrap_totals(np.array([[1, 2], [1, 2]]))[0].tolist()
    [2, 4]
    """
    if not len(items):
        return np.zeros((RESAMPLES, items.shape[1]))
    rows, counts = np.unique(items, axis=0, return_counts=True)
    random = np.random.default_rng([SEED, stream])
    return random.multinomial(len(items), counts / len(items), size=RESAMPLES) @ rows


def paired_bootstrap(first: np.ndarray, second: np.ndarray, stream: int = 0) -> np.ndarray:
    """Three rows: each system's figure on the same resamples, and the second minus the first.

    >>> paired_bootstrap(np.array([[1, 4]]), np.array([[3, 4]]))[:, 0].tolist()
    [25.0, 75.0, 50.0]
    """
    totals = bootstrap_totals(np.hstack([first, second]), stream)
    before, after = percent(totals[:, :2]), percent(totals[:, 2:])
    return np.array([before, after, after - before])


def central_interval(samples: np.ndarray) -> tuple[float, float] | None:
    """The middle 95% of the resamples on which the figure is defined.

    >>> central_interval(np.arange(101.0))
    (2.5, 97.5)
    """
    if np.isnan(samples).all():
        return None
    low, high = np.nanpercentile(samples, _INTERVAL_PERCENTILES)
    return float(low), float(high)


def randomization_p_value(first: np.ndarray, second: np.ndarray) -> float:
    """How often swapping the two systems' items at random gives a gap as wide as the real one.

    >>> same = np.array([[1, 1], [0, 1]])
    >>> randomization_p_value(same, same)
    1.0
    """
    rows, counts = np.unique(second - first, axis=0, return_counts=True)
    swapped = np.random.default_rng(SEED).binomial(counts, 0.5, size=(RESAMPLES, len(rows)))

    def gap(moved: np.ndarray) -> np.ndarray:
        ours, theirs = percent(first.sum(axis=0) + moved), percent(second.sum(axis=0) - moved)
        return np.abs(np.nan_to_num(ours) - np.nan_to_num(theirs))

    as_wide = gap(swapped @ rows) >= gap(np.zeros(2)) - _ROUNDING_SLACK
    # The real assignment counts as one more draw, so that p is never 0.
    return (1 + int(as_wide.sum())) / (1 + RESAMPLES)
