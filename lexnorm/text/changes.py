"""What the normalizer did to a text."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple


class Alternative(NamedTuple):
    """Another text that could have replaced the original.

    >>> Alternative("too", 0.2).text
    'too'
    """

    text: str
    confidence: float


@dataclass(frozen=True)
class Change:
    """`text[start:end]` is `original`, and becomes `replacement`.

    >>> change = Change(4, 5, "u", "you", confidence=0.9)
    >>> "see u"[change.start : change.end] == change.original
    True
    """

    start: int
    end: int
    original: str
    replacement: str
    confidence: float
    alternatives: tuple[Alternative, ...] = ()


def apply_changes(text: str, changes: Iterable[Change]) -> str:
    """The changes must be in order, and must not overlap.

    >>> apply_changes("see u!", [Change(4, 5, "u", "you", 0.9)])
    'see you!'
    """
    pieces: list[str] = []
    done = 0
    for change in changes:
        pieces += text[done : change.start], change.replacement
        done = change.end
    return "".join(pieces) + text[done:]
