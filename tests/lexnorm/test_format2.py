"""What was stored in format 2 must keep working. Nothing in `tests/format2` may be remade."""

import json
from pathlib import Path

import lexnorm
from lexnorm.nsw import Speaker
from lexnorm.resources import model_names

TESTS = Path(__file__).parents[1]
MODEL = TESTS / "format2" / "model"
ANSWERS = json.loads((TESTS / "format1" / "answers.json").read_bytes())["normalized"]


def test_it_answers_as_the_model_that_was_packed():
    assert json.loads((MODEL / "model.json").read_bytes())["format"] == 2
    found = lexnorm.Normalizer.load(MODEL).normalize_many(ANSWERS)
    assert found == [normalized for normalized, _ in ANSWERS.values()]


def test_the_library_opens_the_built_in_model_by_default(monkeypatch, request):
    monkeypatch.setattr(model_names, "BUILT_IN_FOLDER", MODEL)
    lexnorm._built_in.cache_clear()
    request.addfinalizer(lexnorm._built_in.cache_clear)
    assert lexnorm.normalize("plz come home") == "please come home"
    monkeypatch.setattr(model_names, "BUILT_IN_FOLDER", TESTS / "format1" / "model")
    assert Speaker.load().speak("$5") == "five dollars"
