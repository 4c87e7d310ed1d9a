import lightgbm
import numpy as np

from lexnorm.native import Forest
from lexnorm.training.boosting import Recipe, train_ranker
from lexnorm.training.calibration import platt_scaling


def test_compiled_trees_score_as_lightgbm_does():
    chance = np.random.default_rng(1)
    rows = chance.normal(size=(700, 4)).astype(np.float32)
    labels = rows[:, 0] * rows[:, 1] + rows[:, 2] > 0
    rows[chance.random(700) < 0.2, 1] = np.nan
    options = {"objective": "binary", "verbosity": -1, "num_threads": 1}
    booster = lightgbm.train(options, lightgbm.Dataset(rows, labels), 30)
    rows[::7, 2] = np.nan  # missing where training never saw it missing
    expected = booster.predict(rows, raw_score=True, num_threads=1)
    np.testing.assert_allclose(Forest(booster.model_to_string()).predict(rows), expected)


def test_the_ranker_learns_the_order_within_a_list():
    chance = np.random.default_rng(1)
    lists = chance.random((200, 4))
    right = lists == lists.max(axis=1, keepdims=True)
    features, owner = lists.reshape(-1, 1).astype(np.float32), np.repeat(np.arange(200), 4)
    recipe = Recipe(trees=60, learning_rate=0.2, depth=4, leaves=12)
    ranker = train_ranker(["a.b"], features, owner, right.ravel() * 1.0, np.ones(800), recipe, 1)
    assert list(np.argsort(ranker.predict(np.array([[0.9], [0.2], [0.6]])))) == [1, 2, 0]


def test_calibration_undoes_overconfidence():
    chance = np.random.default_rng(1)
    log_odds = chance.normal(scale=2, size=20_000)
    right = chance.random(20_000) < 1 / (1 + np.exp(-log_odds))
    np.testing.assert_allclose(platt_scaling(2 * log_odds + 1, right * 1.0), [0.5, -0.5], atol=0.05)
