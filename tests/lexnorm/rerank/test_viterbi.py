from itertools import product

import numpy as np
import pytest

from lexnorm.rerank.viterbi import viterbi


@pytest.mark.parametrize("seed", range(30))
def test_against_brute_force(seed):
    random = np.random.default_rng(seed)
    sizes = [1, 1, *random.integers(1, 5, size=seed % 6)]
    steps = [random.normal(size=sizes[at : at + 3]) for at in range(len(sizes) - 2)]

    def total(path):
        return sum(step[path[at : at + 3]] for at, step in enumerate(steps))

    assert viterbi(steps) == list(max(product(*map(range, sizes)), key=total)[2:])
