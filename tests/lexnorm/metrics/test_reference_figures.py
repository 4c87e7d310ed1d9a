"""The lookup baseline's known figures on the public data."""

import os

import pytest

from corpora.catalogue import data_folder, public_files
from corpora.datasets import dataset
from lexnorm.metrics.end_to_end import ErrorReduction, change_counts
from lexnorm.metrics.evaluation import evaluate_messages
from lexnorm.metrics.lookup import LookupBaseline
from lexnorm.metrics.words import gold_words

SPLIT_ERR = {
    "da": 37.54, "de": 30.24, "en": 61.93, "es": 16.79, "hr": 36.36, "iden": 62.91,
    "it": 8.75, "nl": 29.83, "sl": 54.62, "sr": 44.23, "tr": 12.10, "trde": 19.53,
    "id": 56.49, "ja": 16.54, "ko": 0.00, "th": 41.86, "vi": 73.84,
}  # fmt: skip


def public(name):
    folder = name.split("/")[0]
    files = [file for file in public_files() if file.startswith(f"{folder}/")]
    if "LEXNORM_DATA" not in os.environ or not all((data_folder() / f).is_file() for f in files):
        pytest.skip(f"LEXNORM_DATA does not have {folder}")
    return dataset(name)


def lookup(family, split, ignore_case):
    baseline = LookupBaseline(public(f"{family}/train").messages(), ignore_case)
    gold = public(f"{family}/{split}").messages()
    return gold, [baseline.normalize(message.raw) for message in gold]


def test_lexnorm2015():
    scores = evaluate_messages(*lookup("lexnorm2015", "test", True)).scores
    figures = [round(scores[key].value, 2) for key in ("precision", "recall", "f1", "err")]
    assert figures == [92.74, 74.41, 82.57, 70.60]


def test_multilexnorm_english_test():
    assert round(ErrorReduction().value(*lookup("multilexnorm/en", "test", True)), 2) == 64.93


@pytest.mark.parametrize(("language", "expected"), SPLIT_ERR.items())
def test_multilexnorm_splits(language, expected):
    english = language == "en"
    gold, predicted = lookup(f"multilexnorm/{language}", "dev", english)
    assert round(ErrorReduction(english).value(gold, predicted), 2) == expected


@pytest.mark.parametrize(("name", "changed"), [("han2011", 1184), ("han2011/v1.2", 1221)])
def test_changed_tokens(name, changed):
    gold = public(name).messages()
    assert change_counts(gold, gold).needed == changed


@pytest.mark.parametrize(("name", "tokens"), [("han2011", 558), ("liu2011", 3800)])
def test_distinct_tokens(name, tokens):
    assert len(gold_words(public(name).pairs())) == tokens
