import math

import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.special import log_softmax

from lexnorm.translation.tuning import fit_weights


def test_the_weight_is_the_log_of_the_observed_odds():
    rows = np.array([[1.0], [0.0]])
    lists = [(rows, 0), (rows, 0), (rows, 0), (rows, 1)]
    assert fit_weights(lists, np.array([-9.0]), 1e-6) == pytest.approx([math.log(3)], abs=1e-2)


def test_newtons_method_agrees_with_scipy():
    chance = np.random.default_rng(0)
    lists = [(chance.normal(size=(size, 3)) * 5, size // 2) for size in chance.integers(1, 8, 30)]
    defaults = np.array([1.0, -2.0, 0.5])

    def loss(weights):
        likelihood = sum(log_softmax(rows @ weights)[right] for rows, right in lists)
        return 2.0 * np.square(weights - defaults).sum() - likelihood

    expected = minimize(loss, defaults).x
    assert fit_weights(lists, defaults, 4.0) == pytest.approx(expected, abs=1e-3)


def test_without_lists_the_defaults_stand():
    assert fit_weights([], np.array([1.0, 2.0]), 1.0).tolist() == [1, 2]
