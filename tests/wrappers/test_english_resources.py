import math

import pytest
from pocketsphinx import NGramModel, get_model_path

from wrappers.hunspell import english_spellings
from wrappers.sphinx import read_general_english


def test_the_general_model_is_read_as_pocketsphinx_reads_it():
    words, orders = read_general_english()
    theirs = NGramModel.readfile(get_model_path("en-us/en-us.lm.bin"))
    for ngrams in orders:
        for row in range(7, len(ngrams.words), len(ngrams.words) // 50):
            backwards = [words[number] for number in ngrams.words[row, ::-1]]
            expected = theirs.prob(backwards) * math.log10(1.0001)
            assert ngrams.probabilities[row] == pytest.approx(expected, abs=0.001)


def test_the_dictionary_has_inflected_forms_and_capitals():
    spellings = set(english_spellings())
    assert {"tried", "tries", "unlocking", "Wednesday", "NASA"} <= spellings
    assert not {"tryed", "wednesday"} & spellings
