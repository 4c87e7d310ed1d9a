"""Hashes of files and settings. Only content counts: never a path or a time."""

import dataclasses
import enum
import hashlib
import json
import shutil
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

# 80 bits: short enough to read in a path, and too many for two keys to meet by chance.
_KEY_DIGITS = 20


def digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()


def short_digest(value: Any) -> str:
    """For the name of a folder or a task."""
    return digest(value)[:_KEY_DIGITS]


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@cache
def _program_digest(program: str) -> str:
    found = shutil.which(program)
    return file_digest(Path(found)) if found else "not found"


def flattened(value: Any, path: str = "") -> dict[str, Any]:
    """Settings as `{"dotted.key": JSON value}`, in order. Files and programs become hashes.

    A class with `content_key()` says for itself what counts, and one with `programs()` names
    the outside programs that it will run.
    """
    if hasattr(value, "content_key"):
        value = value.content_key()
    if dataclasses.is_dataclass(value):
        value = _fields(value)
    if isinstance(value, list | tuple):
        value = dict(enumerate(value))
    if isinstance(value, Mapping) and value:
        return {
            key: leaf
            for name, item in value.items()
            for key, leaf in flattened(item, f"{path}.{name}" if path else str(name)).items()
        }
    if isinstance(value, Path):
        value = file_digest(value)
    elif isinstance(value, enum.Enum):
        value = value.value
    return {path: value}


def _fields(settings: Any) -> dict[str, Any]:
    fields = {field.name: getattr(settings, field.name) for field in dataclasses.fields(settings)}
    if not hasattr(settings, "programs"):
        return fields
    kept = {name: value for name, value in fields.items() if not name.endswith("program")}
    return {**kept, "programs": [_program_digest(program) for program in settings.programs()]}
