from pathlib import Path

import numpy as np
import pytest

from lexnorm.model.context_features import Fit
from lexnorm.model.options import Options
from lexnorm.model.reading import Site, view_of
from lexnorm.model.sites import Sites
from lexnorm.resources.trigrams import BOUNDARY, Trigrams
from wrappers import kneser_ney
from wrappers.kenlm import LanguageModel

TEXT = Path(__file__).parents[2] / "pipeline" / "tiny" / "text.txt"
SENTENCES = [line.split() for line in TEXT.read_text(encoding="utf-8").splitlines()]
ROUNDING = 0.1  # three weights, each to the nearest sixteenth


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    folder = tmp_path_factory.mktemp("trigrams")
    kneser_ney.estimate(SENTENCES, folder / "model.arpa", 3, (1, 1, 2))
    Trigrams.of(*kneser_ney.estimate_arrays(SENTENCES, 3, (1, 1, 2))).save(folder)
    return Trigrams.load(folder), LanguageModel(folder / "model.arpa")


def test_it_scores_as_kenlm_does(models):
    ours, kenlm = models
    for words in [*SENTENCES[:30], *(sentence[::-1] for sentence in SENTENCES[:30])]:
        numbers = np.array([BOUNDARY, BOUNDARY, *ours.numbered(words), BOUNDARY])
        expected = kenlm.word_scores(words, bos=True, eos=True)
        assert ours.in_sequence(numbers)[2:] == pytest.approx(expected, abs=ROUNDING)


def test_phrases_are_scored_apart_from_each_other(models):
    ours, _ = models
    texts = [" ".join(SENTENCES[0][:3]), SENTENCES[1][0], " ".join(SENTENCES[2][:2]), "zzz"]
    alone = np.hstack([ours.of_texts([text]) for text in texts])
    assert ours.of_texts(texts).tolist() == alone.tolist()
    assert alone[0, 1] == alone[1, 1] > alone[0, 3]


def test_an_option_gains_in_its_place_what_kenlm_says(models):
    ours, kenlm = models
    words = (SENTENCES[5][0], " ".join(SENTENCES[6][:2]))
    options = Options(words, 0.1, np.zeros((2, 1), np.float32))
    messages, expected = [], []
    for tokens in SENTENCES[:5]:
        views = [view_of(token, None, ()) for token in tokens]
        sites = [Site(at, at + 1, token, options) for at, token in enumerate(tokens)]
        messages.append((views, sites))
        for start, end, unit, _ in sites:
            own, *others = Fit(kenlm)([view.likely for view in views], start, end, (unit, *words))
            expected += [sum(other) - sum(own) for other in others]
    own, option = Sites.of(messages).fits(ours)
    gains = option.both + option.alone - own.both - own.alone
    assert gains == pytest.approx(expected, abs=4 * ROUNDING)
