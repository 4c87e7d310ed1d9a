import pytest

from lexnorm import Normalizer


@pytest.fixture(scope="module")
def normalizer():
    return Normalizer.load()


@pytest.mark.parametrize(
    ("system", "token", "word"),
    [
        ("listed", "idk", "i don't know"),
        ("listed", "idkkk", "i don't know"),
        ("confusable", "there", "their"),
        ("confusable", "did'nt", "didn't"),
        ("confusable", "daughters", "daughter's"),
        ("confusable", "plumbr", None),
        ("unstretched", "ughhhh", "ugh"),
        ("unstretched", "gooood", "good"),
        ("unstretched", "good", None),
    ],
)
def test_each_proposes_its_kind_of_word(normalizer, system, token, word):
    (found,) = normalizer.candidates([token], system)
    assert word in [each.word for each in found] if word else not found
