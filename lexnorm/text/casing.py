"""Give a replacement the casing of what it replaces."""

from collections.abc import Callable, Mapping, Sequence
from enum import IntEnum

_STOPS = ".!?…"
_QUOTES = frozenset('"“‘')  # what follows one may begin a sentence
_NEIGHBOURS = 2  # tokens on each side that show how the writer cases
_OPENING_MARKS = 8  # mentions, brackets and the like that may stand before a sentence's first word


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
    if text.isascii():
        cased = text if text.isalpha() else "".join(filter(str.isalpha, text))
    else:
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


def with_spellings(text: str, spellings: Mapping[str, str]) -> str:
    """Each folded word with the capitals that are its own.

    >>> with_spellings("i'm off monday", {"i": "I", "monday": "Monday"})
    "I'm off Monday"
    """
    if not spellings:
        return text
    words = []
    for word in text.split(" "):
        stem, mark, ending = word.replace("’", "'").partition("'")
        spelled = spellings.get(stem + mark + ending)
        if spelled is None and stem in spellings:
            spelled = spellings[stem] + word[len(stem) :]
        words.append(spelled or word)
    return " ".join(words)


def in_casing_of(
    tokens: Sequence[str],
    start: int,
    end: int,
    replacement: str,
    *,
    acronym: bool = False,
    upper: Callable[[str], str] = str.upper,
    capitalized: Callable[[str], str] = capitalized,
) -> str:
    """PPL → PEOPLE, Ppl → People.

    The capitals of a lone letter or an acronym say nothing, so the words around it decide.

    >>> in_casing_of(["LOVE", "U"], 1, 2, "you"), in_casing_of(["love", "U"], 1, 2, "you")
    ('YOU', 'you')
    """
    original = " ".join(tokens[start:end])
    if "’" in original:
        replacement = replacement.replace("'", "’")
    if original.islower():
        return replacement
    shape = shape_of(original)
    if shape is Shape.UPPER and not acronym:
        return upper(replacement)
    is_title = shape is Shape.TITLE or original[:1].isupper()
    if shape in (Shape.UPPER, Shape.INITIAL, Shape.UNCASED):
        first = max(start - _NEIGHBOURS, 0)
        nearby = [*range(first, start), *range(end, min(end + _NEIGHBOURS, len(tokens)))]
        around = {shape_of(tokens[at]) for at in nearby}
        if Shape.UPPER in around and not around & {Shape.LOWER, Shape.TITLE}:
            return upper(replacement)
        is_title = shape is not Shape.UNCASED and (
            _opens_sentence(tokens, start)
            or (Shape.LOWER not in around and any(_is_title_word(tokens, at) for at in nearby))
        )
    if is_title and shape_of(replacement.partition(" ")[0]) is not Shape.MIXED:  # as iPhone is
        return capitalized(replacement)
    return replacement


def _opens_sentence(tokens: Sequence[str], position: int) -> bool:
    for token in reversed(tokens[max(position - _OPENING_MARKS, 0) : position]):
        if token[-1:] in _STOPS or token in _QUOTES:
            return True
        if token[:1].isalnum() or token == ",":
            return False
    return True


def _is_title_word(tokens: Sequence[str], position: int) -> bool:
    return shape_of(tokens[position]) is Shape.TITLE and not _opens_sentence(tokens, position)
