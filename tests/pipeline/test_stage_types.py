"""mypy checks each method of a stage alone. This checks that they declare the same types."""

from pathlib import Path
from typing import get_args, get_origin, get_type_hints

import pytest
from luigi.task_register import Register

from pipeline.engine.stage import Stage
from pipeline.stages import register_stages


def descendants(kind):
    for child in kind.__subclasses__():
        yield child
        yield from descendants(child)


register_stages()
STAGES = [
    kind
    for kind in descendants(Stage)
    if kind.__module__.startswith("pipeline.stages.") and kind.build is not Stage.build
]


def with_folders(hint):
    if arguments := get_args(hint):
        return get_origin(hint)[tuple(map(with_folders, arguments))]
    return Path if hint is Stage else hint


def returned(kind, method, by_default):
    if getattr(kind, method) is getattr(Stage, method):
        return by_default
    return get_type_hints(getattr(kind, method))["return"]


@pytest.mark.parametrize("kind", STAGES)
def test_build_takes_what_requires_and_settings_return(kind):
    taken = get_type_hints(kind.build)
    assert taken["inputs"] == with_folders(returned(kind, "requires", object))
    assert taken["settings"] == returned(kind, "settings", type(None))
    assert not any("typing.Any" in repr(hint) for hint in taken.values())


def test_luigi_finds_each_stage_by_its_name():
    assert [Register.get_task_cls(kind.get_task_family()) for kind in STAGES] == STAGES
