"""Caution with what the labelled data had none of: capitals, and edited prose.

Penalties are in nats, and are taken from the context ranker's log odds.
"""

from collections.abc import Sequence

import numpy as np

from corpora.message import Message
from lexnorm.text.casing import Shape

# How much less often such a token needs a change than a ranker blind to case expects.
# Estimated by cross-validation on LexNorm2015's training part, which has its capitals.
_PENALTY = 1.0
_FIRST_WORD_PENALTY = 0.4
_SHOUTING = 0.4
_STRAY_CAPITALS = 0.005
# Chosen on Wikipedia sentences, against their cost in cross-validation on labelled tweets.
_PROSE_PENALTY, _STANDARD_WORD_PENALTY = 1.0, 3.0
_MOST_OTHER_CHANGES, _SHORTEST_PROSE = 0.9, 4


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


def prose_penalties(names: Sequence[str], rows: np.ndarray) -> np.ndarray:
    """For a word in a message that shows no other sign of being informal."""
    column = dict(zip(names, rows.T, strict=True))
    length = column["message.length"]
    calm = (column["message.noise"] * (length + 1) < _MOST_OTHER_CHANGES) & (
        length >= _SHORTEST_PROSE
    )
    applies = calm & (column["message.social"] == 0) & (column["spelling.token_spaces"] == 0)
    standard = column["frequency.token_standard"] > 0
    return applies * np.where(standard, _STANDARD_WORD_PENALTY, _PROSE_PENALTY)
