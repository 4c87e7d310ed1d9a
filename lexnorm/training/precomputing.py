"""Which word types get their options stored in the model."""

from collections.abc import Iterator
from itertools import chain

from lexnorm.model.best import Best


def common_units(best: Best) -> Iterator[str]:
    """The units of the labelled data, then those of the unlabelled text or of the language."""
    resources = best.resources
    common = resources.counts.counts if "counts" in resources else resources.vocabulary.words
    for unit in dict.fromkeys(chain(best.learned.memory.outcomes, common)):
        if " " in unit or best.is_editable(unit):
            yield unit


def listed_spellings(best: Best) -> Iterator[str]:
    """The standard words, then the other spellings of general text, commonest first."""
    vocabulary = best.resources.vocabulary
    return filter(best.is_editable, dict.fromkeys(chain(vocabulary.words, vocabulary.general)))
