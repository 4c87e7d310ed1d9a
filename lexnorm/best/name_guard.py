"""Caution with capitals, for a model whose labelled data had none to learn from."""

from collections.abc import Sequence

import numpy as np

from corpora.message import Message
from lexnorm.casing import Shape

# In nats: how much less often a capitalized word needs a change that no label has shown.
_PENALTY = 2.0
_FIRST_WORD_PENALTY = 0.7
_SHOUTING = 0.4
_DRAWN_OUT = 2
_STRAY_CAPITALS = 0.005


def has_capitals(messages: Sequence[Message]) -> bool:
    titles = [token.istitle() for message in messages for token in message.raw]
    return sum(titles) > _STRAY_CAPITALS * len(titles)


def name_penalties(names: Sequence[str], rows: np.ndarray) -> np.ndarray:
    column = dict(zip(names, rows.T, strict=True))
    shape = column["message.shape"]
    acronym = (shape == Shape.UPPER) & (column["message.capitals"] < _SHOUTING)
    named = np.isin(shape, (Shape.TITLE, Shape.MIXED)) | acronym
    doubtful = named & (column["lookup.chosen"] < 2) & (column["spelling.growth"] > -_DRAWN_OUT)
    opens = (column["message.position"] == 0) & (shape == Shape.TITLE)
    return doubtful * np.where(opens, _FIRST_WORD_PENALTY, _PENALTY)
