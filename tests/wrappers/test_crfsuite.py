import random
from itertools import product

import numpy as np
import pycrfsuite
import pytest

from wrappers.crfsuite import Crf

FEATURES = ["a=b", "c:1", "", "\t", "x --> y", "é"]
LABELS = 4


def sequences(count, length, seed):
    chance = random.Random(seed)
    return [[chance.sample(FEATURES, 2) for _ in range(length)] for _ in range(count)]


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    path = tmp_path_factory.mktemp("crf") / "model"
    chance = random.Random(1)
    training = sequences(60, 5, seed=2)
    labels = [
        [(FEATURES.index(item[0]) + chance.randrange(2)) % LABELS for item in sequence]
        for sequence in training
    ]
    crf = Crf.train(training, labels, path, l2=0.1, iterations=50)
    tagger = pycrfsuite.Tagger()
    tagger.open(str(path))
    return crf, tagger


@pytest.mark.parametrize("length", [1, 2, 4])
@pytest.mark.parametrize(("count", "least"), [(1, 1e-9), (10, 1e-9), (1000, 1e-30), (1000, 0.0123)])
def test_paths_are_the_likeliest_by_crfsuites_own_probabilities(models, length, count, least):
    crf, tagger = models
    batch = sequences(5, length, seed=length)
    paths = crf.best_paths(batch, count, least)
    for number, sequence in enumerate(batch):
        best = tagger.tag([[str(crf.feature_numbers[f]) for f in item] for item in sequence])
        every_path = product(map(str, range(LABELS)), repeat=length)
        probabilities = {path: tagger.probability(path) for path in every_path}
        expected = sorted((p for p in probabilities.values() if p >= least), reverse=True)[:count]
        mine = paths.sequences == number
        found = [tuple(map(str, path)) for path in paths.labels[mine]]
        assert list(found[0]) == best
        assert len(set(found)) == len(found)
        assert [probabilities[path] for path in found] == pytest.approx(expected, rel=1e-4)
        assert np.exp(paths.log_probabilities[mine]) == pytest.approx(expected, rel=1e-4)


def test_unknown_features_are_ignored(models):
    crf, _ = models
    paths = crf.best_paths([[["é"]], [["é", "new"]]], 1, 1e-9)
    assert paths.log_probabilities[0] == paths.log_probabilities[1]


def test_no_path_may_reach_the_floor(models):
    assert models[0].best_paths(sequences(2, 4, seed=0), 5, 0.999).labels.shape == (0, 4)
