"""What the aligners take and give."""

from collections.abc import Iterable, Sequence

Corpus = list[tuple[list[str], list[str]]]
Links = list[tuple[int, int]]

_FIRST_NUMBER = 2  # GIZA++ keeps 0 for the empty word and 1 for the unknown one


def numbered(pairs: Iterable[tuple[Sequence[str], Sequence[str]]]) -> Corpus:
    """Each symbol as a number, so that none (`|||`, `NULL`, a space) means anything to a tool."""
    sources: dict[str, str] = {}
    targets: dict[str, str] = {}
    return [(_numbers(source, sources), _numbers(target, targets)) for source, target in pairs]


def _numbers(symbols: Sequence[str], known: dict[str, str]) -> list[str]:
    return [known.setdefault(symbol, str(len(known) + _FIRST_NUMBER)) for symbol in symbols]
