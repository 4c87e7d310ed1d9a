"""Lining predicted messages up with gold ones, token by token."""

import unicodedata
from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import zip_longest
from typing import NamedTuple

from corpora.errors import DataError
from corpora.message import Message, fold

# A text without message breaks would otherwise be a single item, with no interval.
_LONGEST_ITEM = 100


class Outcome(StrEnum):
    KEPT = "rightly kept"
    RIGHT = "right change"
    WRONG = "wrong replacement"
    SPURIOUS = "needless change"
    MISSED = "missed change"


class Judgement(NamedTuple):
    """A token's three forms, as they are compared."""

    raw: str
    gold: str
    predicted: str

    @property
    def outcome(self) -> Outcome:
        if self.gold == self.raw:
            return Outcome.KEPT if self.predicted == self.raw else Outcome.SPURIOUS
        if self.predicted == self.gold:
            return Outcome.RIGHT
        return Outcome.MISSED if self.predicted == self.raw else Outcome.WRONG


def comparable(text: str, ignore_case: bool) -> str:
    return fold(text) if ignore_case else unicodedata.normalize("NFC", text)


def judge(
    gold: Sequence[Message], predicted: Sequence[Message], ignore_case: bool
) -> Iterator[list[Judgement]]:
    """The judgements of each message. Messages that don't line up are refused."""
    for number, (wanted, given) in enumerate(zip(gold, predicted, strict=False), 1):
        if wanted.raw != given.raw:
            _require_same_tokens(number, wanted.raw, given.raw)
        columns = (
            [comparable(text, ignore_case) for text in column]
            for column in (wanted.raw, wanted.norm, given.norm)
        )
        yield list(map(Judgement, *columns))
    if len(gold) != len(predicted):
        raise DataError(f"gold has {len(gold)} messages, but {len(predicted)} are predicted")


def judged_items(
    gold: Sequence[Message], predicted: Sequence[Message], ignore_case: bool
) -> Iterator[list[Judgement]]:
    """The same, in the pieces that are resampled."""
    for message in judge(gold, predicted, ignore_case):
        for start in range(0, len(message), _LONGEST_ITEM):
            yield message[start : start + _LONGEST_ITEM]


def _require_same_tokens(number: int, gold: Sequence[str], predicted: Sequence[str]) -> None:
    for position, tokens in enumerate(zip_longest(gold, predicted), 1):
        if None in tokens or fold(tokens[0]) != fold(tokens[1]):
            wanted, given = ("no more tokens" if t is None else repr(t) for t in tokens)
            raise DataError(
                f"message {number}, token {position}: gold has {wanted}, "
                f"but the prediction has {given}"
            )
