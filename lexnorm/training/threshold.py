"""Choose a model's default threshold by cross-validation."""

from collections.abc import Sequence

import numpy as np

from lexnorm.model.choices import Choice, accepted
from lexnorm.training.message_folds import Example
from lexnorm.training.settings import EVEN_ODDS

# Less than even odds may pay, where a token surely changes but its readings share the confidence.
_THRESHOLDS = np.arange(0.25, 0.701, 0.05).round(2)
_SPOILING = 1.25  # a right token spoiled, against a fault missed
_LEAST_CHANGES = 50  # fewer would only show chance
# Of the errors mended at best: the share that is given up for a more careful model.
_TOLERANCE = 0.005


def chosen_threshold(held_out: Sequence[tuple[Example, list[Choice]]]) -> float:
    """The highest at which about as many errors are mended, less those made, as at any."""
    gains = np.zeros(len(_THRESHOLDS))
    changes = 0
    for example, choices in held_out:
        message = example.labelled[0]
        for start, end, ranked in accepted(choices, _THRESHOLDS[0]):
            word, confidence = ranked[0]
            raw, norm = message.raw[start:end], message.norm[start:end]
            written = (word, *[""] * (end - start - 1))
            triples = zip(raw, norm, written, strict=True)
            gain = sum((n == w) * (n != r) - _SPOILING * (n == r != w) for r, n, w in triples)
            gains += gain * (confidence >= _THRESHOLDS)
            changes += 1
    if changes < _LEAST_CHANGES or gains.max() <= 0:
        return EVEN_ODDS
    smooth = np.convolve(np.pad(gains, 1, "edge"), [0.25, 0.5, 0.25], "valid")
    return float(_THRESHOLDS[smooth >= smooth.max() - _TOLERANCE * abs(smooth.max())][-1])
