"""A file of words, each with a number: `word⇥number` a line."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TypeVar

Number = TypeVar("Number", int, float)


def write_word_table(table: Mapping[str, float], path: Path) -> None:
    lines = (f"{word}\t{number}\n" for word, number in table.items())
    path.write_text("".join(lines), encoding="utf-8", newline="\n")


def read_word_table(path: Path, number: Callable[[str], Number]) -> dict[str, Number]:
    cells = path.read_text(encoding="utf-8").replace("\t", "\n").split("\n")
    return dict(zip(cells[:-1:2], map(number, cells[1::2]), strict=True))
