"""Exact decoding under a trigram model."""

from collections.abc import Sequence

import numpy as np


def viterbi(steps: Sequence[np.ndarray]) -> list[int]:
    """The choice at each step that gives the highest total.

    `steps[i][a, b, c]` scores choice c at step i, after a at step i - 2 and b at step i - 1.
    Before the first step there is only choice 0.
    """
    best = np.zeros((1, 1))
    back_pointers = []
    for step in steps:
        totals = best[:, :, None] + step
        back_pointers.append(totals.argmax(axis=0))
        best = totals.max(axis=0)
    before, current = divmod(int(best.argmax()), best.shape[1])
    path = []
    for pointers in reversed(back_pointers):
        path.append(current)
        before, current = int(pointers[before, current]), before
    return path[::-1]
