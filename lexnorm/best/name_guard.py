"""Caution with capitals, for a model whose labelled data had none to learn from."""

from collections.abc import Sequence

import numpy as np

from corpora.message import Message
from lexnorm.casing import Shape

# In nats: how much less often such a token needs a change than a ranker blind to case expects.
# Estimated by cross-validation on LexNorm2015's training part, which has its capitals.
_PENALTY = 1.0
_FIRST_WORD_PENALTY = 0.4
_SHOUTING = 0.4
_STRAY_CAPITALS = 0.005


def has_capitals(messages: Sequence[Message]) -> bool:
    titles = [token.istitle() for message in messages for token in message.raw]
    return sum(titles) > _STRAY_CAPITALS * len(titles)


def name_penalties(names: Sequence[str], rows: np.ndarray) -> np.ndarray:
    column = dict(zip(names, rows.T, strict=True))
    shape = column["message.shape"]
    acronym = (shape == Shape.UPPER) & (column["message.capitals"] < _SHOUTING)
    named = np.isin(shape, (Shape.TITLE, Shape.MIXED)) | acronym
    doubtful = (named & (column["lookup.chosen"] < 2)) | (shape == Shape.INITIAL)
    opens = (column["message.position"] == 0) & np.isin(shape, (Shape.TITLE, Shape.INITIAL))
    return doubtful * np.where(opens, _FIRST_WORD_PENALTY, _PENALTY)
