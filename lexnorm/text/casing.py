"""Give a replacement the casing of what it replaces."""

from collections.abc import Sequence
from enum import IntEnum


class Shape(IntEnum):
    UNCASED = 0
    LOWER = 1
    TITLE = 2
    INITIAL = 3  # one capital alone, which may be a title or shouting
    UPPER = 4
    MIXED = 5


def shape_of(text: str) -> Shape:
    """How the text is cased, judged by its letters alone.

    >>> [shape_of(text).name for text in ("gr8", "Ppl", "U", "PPL", "iPod", "42")]
    ['LOWER', 'TITLE', 'INITIAL', 'UPPER', 'MIXED', 'UNCASED']
    """
    if text.islower():
        return Shape.LOWER
    cased = "".join(letter for letter in text if letter.islower() or letter.isupper())
    if not cased:
        return Shape.UNCASED
    if cased.isupper():
        return Shape.UPPER if len(cased) > 1 else Shape.INITIAL
    return Shape.TITLE if cased[1:].islower() else Shape.MIXED


def capitalized(text: str) -> str:
    """The first letter or digit as a capital, and the rest as it is.

    >>> capitalized("'tis NASA")
    "'Tis NASA"
    """
    for position, letter in enumerate(text):
        if letter.isalnum():
            return text[:position] + letter.title() + text[position + 1 :]
    return text


def in_casing_of(tokens: Sequence[str], start: int, end: int, replacement: str) -> str:
    """PPL → PEOPLE, Ppl → People. A lone capital or digit shouts if the words around it do.

    >>> in_casing_of(["LOVE", "U"], 1, 2, "you")
    'YOU'
    """
    original = " ".join(tokens[start:end])
    shape = shape_of(original)
    if "’" in original:
        replacement = replacement.replace("'", "’")
    if shape is Shape.UPPER:
        return replacement.upper()
    if shape in (Shape.INITIAL, Shape.UNCASED):
        around = {shape_of(token) for token in tokens[max(start - 2, 0) : end + 2]}
        if Shape.UPPER in around and not around & {Shape.LOWER, Shape.TITLE}:
            return replacement.upper()
    if shape in (Shape.TITLE, Shape.INITIAL) or original[:1].isupper():
        return capitalized(replacement)
    return replacement
