"""Moses's phrase table: `source ||| target ||| scores ||| alignment ||| counts`."""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

Phrase = tuple[str, ...]

_SEPARATOR = " ||| "
# Moses's own escapes. White space and control characters become numeric ones too.
_NAMED = {"&": "&amp;", "<": "&lt;", ">": "&gt;", "'": "&apos;", '"': "&quot;"}
_CHARACTERS = {escape: character for character, escape in _NAMED.items()}
_RESERVED = re.compile(r"""[&<>'"|\[\]\s\x00-\x1f\ud800-\udfff]""")
_ESCAPE = re.compile(r"&#(\d+);|&(?:amp|lt|gt|apos|quot);")


class PhrasePair(NamedTuple):
    source: Phrase
    target: Phrase
    # φ(source|target), lex(source|target), φ(target|source), lex(target|source)
    scores: tuple[float, ...]
    alignment: tuple[tuple[int, int], ...]
    counts: tuple[int, ...]  # of the target, the source and the pair


def write_phrase_table(pairs: Iterable[PhrasePair], path: Path) -> None:
    lines = (
        _SEPARATOR.join(
            [
                " ".join(map(_escape, pair.source)),
                " ".join(map(_escape, pair.target)),
                " ".join(map(repr, pair.scores)),
                " ".join(f"{i}-{j}" for i, j in pair.alignment),
                " ".join(map(str, pair.counts)),
            ]
        )
        + "\n"
        for pair in pairs
    )
    path.write_text("".join(lines), encoding="utf-8")


def read_phrase_table(path: Path) -> list[PhrasePair]:
    rows = (line.split(_SEPARATOR) for line in path.read_text(encoding="utf-8").splitlines())
    return [
        PhrasePair(
            tuple(map(_unescape, source.split())),
            tuple(map(_unescape, target.split())),
            tuple(map(float, scores.split())),
            _alignment(alignment),
            tuple(map(int, counts.split())),
        )
        for source, target, scores, alignment, counts, *_ in rows
    ]


@cache
def _alignment(field: str) -> tuple[tuple[int, int], ...]:
    return tuple((int(i), int(j)) for i, j in (link.split("-") for link in field.split()))


@cache
def _escape(symbol: str) -> str:
    return _RESERVED.sub(lambda match: _NAMED.get(match[0]) or f"&#{ord(match[0])};", symbol)


@cache
def _unescape(symbol: str) -> str:
    return _ESCAPE.sub(lambda m: chr(int(m[1])) if m[1] else _CHARACTERS[m[0]], symbol)
