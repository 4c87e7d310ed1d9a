"""Make the context ranker's scores mean what they say."""

import numpy as np

_LEAST_OF_EACH = 30  # right and wrong examples, for two parameters


def platt_scaling(log_odds: np.ndarray, right: np.ndarray) -> list[float]:
    """Slope and intercept, from held-out scores. Too few examples leave the scores as they are."""
    from sklearn.linear_model import LogisticRegression

    if min(right.sum(), (1 - right).sum()) < _LEAST_OF_EACH:
        return [1.0, 0.0]
    fitted = LogisticRegression().fit(log_odds[:, None], right)
    return [round(float(fitted.coef_[0, 0]), 3), round(float(fitted.intercept_[0]), 3)]
