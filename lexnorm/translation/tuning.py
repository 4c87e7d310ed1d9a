"""Log-linear weights that make the right words likeliest in n-best lists (Och & Ney 2002).

A Gaussian prior holds the weights near their defaults, so that a small dev set can move them only
a little, and an empty one not at all. Unlike MERT's, the objective is convex: no restarts, no seed.
"""

from collections.abc import Sequence

import numpy as np

# The features of a token's hypotheses, one row each, and which row is right.
NBest = tuple[np.ndarray, int]

_NEWTON_STEPS = 30  # at most
_HALVINGS = 20  # of a step that does not lower the loss, at most
_CONVERGED = 1e-6  # a step that promises a smaller gain ends the search


def fit_weights(lists: Sequence[NBest], defaults: np.ndarray, strength: float) -> np.ndarray:
    """Maximizes Σ log P(right row) − strength/2 · ‖weights − defaults‖² by Newton's method."""
    if not lists:
        return defaults
    # With the right row subtracted, its score is 0 whatever the weights are.
    features = np.vstack([rows - rows[right] for rows, right in lists])
    sizes = [len(rows) for rows, _ in lists]
    starts = np.cumsum([0, *sizes[:-1]])

    def loss_and_probabilities(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores = features @ weights
        totals = np.logaddexp.reduceat(scores, starts)
        loss = totals.sum() + strength / 2 * np.square(weights - defaults).sum()
        return loss, np.exp(scores - np.repeat(totals, sizes))

    weights = defaults
    loss, probabilities = loss_and_probabilities(weights)
    for _ in range(_NEWTON_STEPS):
        weighted = features * probabilities[:, None]
        means = np.add.reduceat(weighted, starts)
        gradient = means.sum(axis=0) + strength * (weights - defaults)
        hessian = weighted.T @ features - means.T @ means + strength * np.eye(len(weights))
        step = np.linalg.solve(hessian, gradient)
        if gradient @ step < _CONVERGED:
            break
        for _ in range(_HALVINGS):
            new_loss, probabilities = loss_and_probabilities(weights - step)
            if new_loss < loss:
                break
            step /= 2
        weights, loss = weights - step, new_loss
    return weights
