"""Whether each change that the model proposes is right."""

from collections.abc import Iterable

from corpora.message import Message
from lexnorm.model.choices import Choice, accepted
from lexnorm.model.decisions import decisions, unit_of

# Below this, a plot of confidence would show nothing but the mass of plainly standard words.
_LEAST_CONFIDENCE = 0.02


def change_outcomes(
    gold: Iterable[Message], choices: Iterable[list[Choice]]
) -> tuple[list[tuple[float, bool]], int]:
    """Each proposal's confidence and truth, and the number of changes needed. Case is ignored."""
    outcomes, needed = [], 0
    for message, found in zip(map(Message.folded, gold), choices, strict=True):
        targets = {(start, end): target for start, end, target in decisions(message)}
        needed += sum(target != unit_of(message.raw, *span) for span, target in targets.items())
        for start, end, ((word, confidence), *_) in accepted(found, _LEAST_CONFIDENCE):
            outcomes.append((confidence, word == targets.get((start, end))))
    return outcomes, needed
