"""Conventional English abbreviations. A line of the table: kind, spelling, reading, plural."""

from functools import cache
from importlib.resources import files


@cache
def _table() -> dict[str, dict[str, list[str]]]:
    table: dict[str, dict[str, list[str]]] = {}
    text = files("lexnorm.nsw.lists").joinpath("abbreviations.tsv").read_text(encoding="utf-8")
    for line in text.splitlines():
        kind, spelling, *readings = line.split("\t")
        table.setdefault(spelling, {})[kind] = readings
    # `mhz` is `MHz`, but `v` and `w` are seldom `V` and `W`.
    for spelling in [spelling for spelling in table if len(spelling) > 2 or spelling[1:] == "B"]:
        table.setdefault(spelling.lower(), table[spelling])
    return table


def readings(token: str) -> dict[str, list[str]]:
    """By kind: unit, title, street, month, day, label (stands before a number) or word."""
    table = _table()
    return table.get(token) or table.get(token.lower(), {})


def spellings(kind: str) -> list[str]:
    return [spelling for spelling, kinds in _table().items() if kind in kinds]
