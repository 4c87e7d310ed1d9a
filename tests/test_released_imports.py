"""Every import that worked in the first release still works."""

from importlib import import_module
from pathlib import Path

import pytest

from lexnorm.moved import MOVED

ROOT = Path(__file__).parents[1]
LINES = (ROOT / "tests" / "released_names.txt").read_text(encoding="utf-8").splitlines()
RELEASED = {module: names for module, *names in map(str.split, LINES) if module != "#"}


def test_every_released_name_can_be_imported():
    missing = []
    for module, names in RELEASED.items():
        found = import_module(module)
        missing += [f"{module}.{name}" for name in names if not hasattr(found, name)]
    assert missing == []


def test_the_table_holds_only_released_modules_and_no_stub_file_stands_in_for_one():
    assert set(MOVED) <= set(RELEASED)
    for module in MOVED:
        path = ROOT.joinpath(*module.split("."))
        assert not path.with_suffix(".py").exists()
        assert not (path / "__init__.py").exists()


def test_a_module_that_moved_whole_is_one_object_under_both_names():
    for module, homes in MOVED.items():
        if len(homes) == 1:
            assert import_module(module) is import_module(homes[0])


def test_a_moved_module_can_be_imported_from_its_old_package():
    from lexnorm.best import model

    assert model is import_module("lexnorm.model.best")


def test_a_module_that_never_existed_is_still_an_error():
    with pytest.raises(ModuleNotFoundError):
        import_module("lexnorm.best.nothing")
