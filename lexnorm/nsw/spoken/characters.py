"""Bring a text to the characters that the readers know."""

import html
import unicodedata

import regex

# Only with its semicolon: `&copy=1` in a link is no entity.
_ENTITY = r"&(?:amp;)*(?:[A-Za-z][A-Za-z0-9]{1,30}|#[0-9]{1,7}|#[xX][0-9A-Fa-f]{1,6});"
# Soft hyphens, zero-width spaces and direction marks. Joiners belong to emoji and to some scripts.
_INVISIBLE = (
    r"[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069]|(?<=\w)\ufeff"
    r"|(?<=\p{Latin})[\u200c\u200d]"
)
DISGUISED = regex.compile(f"{_ENTITY}|{_INVISIBLE}")
_ENTITIES, _INVISIBLES = regex.compile(_ENTITY), regex.compile(_INVISIBLE)
_OTHER_DIGIT = regex.compile(r"[^\P{Nd}0-9]")
_OTHER_HYPHEN = regex.compile(r"(?<=[0-9])[‐‑‒]|[‐‑‒－](?=\p{Sc}?[0-9])")


def plain_characters(text: str) -> str:
    """Entities are decoded, invisible characters dropped, and digits made ASCII.

    >>> plain_characters("R&amp;D in ２０")
    'R&D in 20'
    """
    if "&" in text:
        text = _ENTITIES.sub(_decoded, text)
    if text.isascii():
        return text
    text = _OTHER_DIGIT.sub(lambda digit: str(unicodedata.digit(digit[0], digit[0])), text)
    return _OTHER_HYPHEN.sub("-", _INVISIBLES.sub("", text))


def _decoded(entity: regex.Match[str]) -> str:
    once_escaped = regex.sub("^&(?:amp;)+(?=.)", "&", entity[0])
    character = html.unescape(once_escaped)
    if character.endswith(";") and len(character) > 1:  # unknown, or known only by its start
        return once_escaped
    return " " if character.isspace() else character  # `&#10;` must not break a line of a file
