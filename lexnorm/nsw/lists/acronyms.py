"""Well-known acronyms, said as words or spelled out.

An entry in lower case holds in any case. One in capitals is otherwise a word: `WHO`, `RAM`.
"""

from functools import cache
from importlib.resources import files
from typing import Literal

Manner = Literal["said", "spelled"]
_MANNERS: tuple[Manner, ...] = ("said", "spelled")


@cache
def acronyms(manner: Manner) -> tuple[str, ...]:
    listing = files("lexnorm.nsw.lists").joinpath(f"{manner}.txt")
    return tuple(listing.read_text(encoding="utf-8").split())


@cache
def _manners() -> dict[str, Manner]:
    return {entry: manner for manner in _MANNERS for entry in acronyms(manner)}


def acronym_manner(token: str) -> Manner | None:
    """Also of `CDs` and `NASA's`."""
    stem = token.replace("’", "'").removesuffix("'s")
    if stem[:-1].isupper():
        stem = stem.removesuffix("s")
    return _manners().get(stem) or _manners().get(stem.lower())
