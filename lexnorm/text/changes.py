"""What the normalizer did to a text."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

KINDS = SPELLING, INFORMAL, ACRONYM, PROFANITY = ("spelling", "informal", "acronym", "profanity")


class Alternative(NamedTuple):
    """Another text that could have replaced the original.

    >>> Alternative("too", 0.2).text
    'too'
    """

    text: str
    confidence: float


@dataclass(frozen=True)
class Change:
    """`text[start:end]` is `original`, and becomes `replacement`. `kind` is one of `KINDS`.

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
    kind: str = SPELLING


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


def skipped_kinds(
    by_default: Iterable[str] = (),
    only: Iterable[str] | None = None,
    skip: Iterable[str] | None = None,
    also: Iterable[str] | None = None,
) -> frozenset[str]:
    """`only` takes the place of the model's choice, `also` adds to it, and `skip` wins over both.

    >>> sorted(skipped_kinds(["profanity"], skip=["acronym"]))
    ['acronym', 'profanity']
    """
    chosen = checked_kinds(only or ())
    off = set(KINDS) - chosen if chosen else set(by_default)
    return frozenset(off - checked_kinds(also or ()) | checked_kinds(skip or ()))


def checked_kinds(kinds: Iterable[str]) -> set[str]:
    """A list of kinds, or one string with commas between them."""
    names = [name.strip() for name in kinds.split(",")] if isinstance(kinds, str) else list(kinds)
    for name in names:
        if name not in KINDS:
            raise ValueError(f"unknown kind of change {name!r}; choose from {', '.join(KINDS)}")
    return set(names)
