"""Words into typed settings, led by a dataclass's annotations. Errors say what is allowed."""

import dataclasses
import difflib
import enum
import math
import types
import typing
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, NoReturn

from corpora.errors import DataError
from pipeline.config.document import NOTHING, TRUTH, Word


@dataclass(frozen=True)
class Place:
    """Where a value stands: its file and line, and the keys that lead to it."""

    origin: str
    keys: tuple[str, ...] = ()
    seed: int | None = None  # the experiment's, for every `seed` that is not set by itself

    def at(self, key: str) -> "Place":
        return Place(getattr(key, "place", self.origin), (*self.keys, key), self.seed)

    def refuse(self, problem: str, value: object = None) -> NoReturn:
        parts = (getattr(value, "place", self.origin), ".".join(self.keys), problem)
        raise DataError(": ".join(part for part in parts if part))

    def choose(self, value: Any, allowed: Iterable[str], what: str = "value") -> str:
        choices = list(allowed)
        if value not in choices:
            close = difflib.get_close_matches(str(value), choices, n=1)
            hint = f" (did you mean {close[0]}?)" if close else ""
            listed = ", ".join(choices) or "none"
            self.refuse(f"unknown {what} {value!r}{hint}; allowed: {listed}", value)
        return str(value)


def convert(kind: Any, value: Any, place: Place) -> Any:
    """A class with `from_config(value, place)` reads its own short forms."""
    origin, arguments = typing.get_origin(kind), typing.get_args(kind)
    if hasattr(kind, "from_config"):
        return kind.from_config(value, place)
    if dataclasses.is_dataclass(kind):
        return convert_fields(kind, value, place)
    if origin in (typing.Union, types.UnionType):
        return _first_fitting(arguments, value, place)
    if origin is Literal:
        choices = {str(choice): choice for choice in arguments}
        return choices[place.choose(value, choices)]
    if origin in (tuple, list, Sequence):
        return _sequence(origin, arguments, value, place)
    if origin in (dict, Mapping):
        return {
            convert(arguments[0], key, place): convert(arguments[1], item, place.at(key))
            for key, item in as_mapping(value, place).items()
        }
    if not isinstance(value, Word):
        place.refuse("expected a single value, not a list or a mapping")
    return _scalar(kind, value, place)


def as_mapping(value: Any, place: Place) -> dict[Word, Any]:
    if value in NOTHING:
        return {}
    if not isinstance(value, dict):
        place.refuse(f"expected `key: value` lines, not {value!r}", value)
    return value


def convert_fields(kind: Any, value: Any, place: Place, **ready: Any) -> Any:
    """Build a dataclass. `ready` holds the fields that the caller has converted itself."""
    fields = {field.name: field for field in dataclasses.fields(kind) if field.init}
    hints = typing.get_type_hints(kind)
    values = {"seed": place.seed} if "seed" in fields and place.seed is not None else {}
    for key, item in as_mapping(value, place).items():
        name = place.choose(key, fields, "key")
        if name not in ready:
            values[name] = _field(fields[name], hints[name], item, place.at(key))
    values.update(ready)
    for name, field in fields.items():
        if name not in values and field.default is field.default_factory is dataclasses.MISSING:
            place.refuse(f"the key {name} is required")
    try:
        return kind(**values)
    except ValueError as error:
        place.refuse(str(error))


def _field(field: dataclasses.Field[Any], kind: Any, value: Any, place: Place) -> Any:
    if field.name.endswith("program") and isinstance(value, Word) and "/" in value:
        return str(value.folder / Path(value).expanduser())
    result = convert(kind, value, place)
    if isinstance(result, int) and isinstance(field.default, int) and result < 0 <= field.default:
        place.refuse(f"{value} is negative; allowed: a whole number from 0", value)
    return result


def _first_fitting(kinds: tuple[Any, ...], value: Any, place: Place) -> Any:
    textual = str in kinds or Path in kinds
    if types.NoneType in kinds and (value == "" or (not textual and value in (*NOTHING, "none"))):
        return None
    *others, last = (kind for kind in kinds if kind is not types.NoneType)
    for kind in others:
        with suppress(DataError):
            return convert(kind, value, place)
    return convert(last, value, place)


def _sequence(origin: Any, arguments: tuple[Any, ...], value: Any, place: Place) -> Any:
    items = value if isinstance(value, list) else [value] if value != "" else []
    if origin is not tuple or arguments[-1] is Ellipsis:
        arguments = arguments[:1] * len(items)
    if len(items) != len(arguments):
        place.refuse(f"expected a list of {len(arguments)} values, not {len(items)}", value)
    converted = [convert(kind, item, place) for kind, item in zip(arguments, items, strict=True)]
    return converted if origin is list else tuple(converted)


def _scalar(kind: Any, word: Word, place: Place) -> Any:
    if kind is bool:
        return TRUTH[place.choose(word.lower(), TRUTH)]
    if kind in (int, float):
        with suppress(ValueError, OverflowError):
            if math.isfinite(number := kind(word)):
                return number
        allowed = "a whole number" if kind is int else "a number"
        place.refuse(f"bad value {word!r}; allowed: {allowed}", word)
    if kind is Path:
        path = word.folder / Path(word).expanduser()
        if not path.is_file():
            place.refuse(f"no such file: {path}", word)
        return path
    if isinstance(kind, enum.EnumType):
        options: Iterable[enum.Enum] = kind.__members__.values()
        members = {str(each.value): each for each in options}
        return members[place.choose(word, members)]
    return str(word)
