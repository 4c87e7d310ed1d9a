"""Runs the examples in docstrings. Only modules that have one are imported, and only when run."""

import doctest
import re
from functools import cache
from importlib import import_module
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
MODEL = ROOT / "tests" / "format1" / "model"
MODULES = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    for package in ("corpora", "lexnorm", "pipeline", "tools", "wrappers")
    for path in sorted((ROOT / package).rglob("*.py"))
    if re.search(r"(?m)^ *>>> ", path.read_text(encoding="utf-8"))
]


@cache
def loaded():
    from lexnorm import Normalizer
    from lexnorm.nsw import Classifier

    return {"normalizer": Normalizer.load(MODEL), "classifier": Classifier.load(MODEL)}


@pytest.mark.parametrize("module", MODULES)
def test_examples_give_what_they_show(module, tmp_path):
    """An example may use `model_path`, a `normalizer` and a `classifier` of it, and a `folder`."""
    if module == "lexnorm.integrations.spacy":
        pytest.importorskip("spacy")
    names = {"model_path": MODEL, "folder": tmp_path, **loaded()}
    failed, attempted = doctest.testmod(
        import_module(module), extraglobs=names, optionflags=doctest.ELLIPSIS, verbose=False
    )
    assert attempted and not failed
