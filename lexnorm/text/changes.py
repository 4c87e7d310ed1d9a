"""What the normalizer did to a text."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple


class Alternative(NamedTuple):
    text: str
    confidence: float


@dataclass(frozen=True)
class Change:
    """`text[start:end]` is `original`, and becomes `replacement`."""

    start: int
    end: int
    original: str
    replacement: str
    confidence: float
    alternatives: tuple[Alternative, ...] = ()


def apply_changes(text: str, changes: Iterable[Change]) -> str:
    """The changes must be in order, and must not overlap."""
    pieces: list[str] = []
    done = 0
    for change in changes:
        pieces += text[done : change.start], change.replacement
        done = change.end
    return "".join(pieces) + text[done:]
