"""A span of a message as the adaptation sees it: the base model's opinion, and the context."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from lexnorm.adapting.familiarity import STRANGE, Familiarity
from lexnorm.model.decisions import unit_of
from lexnorm.text.casing import shape_of
from lexnorm.text.tokens import corpus_form

BIAS = ""  # the feature that every occurrence has
_LEAST_CHANCE = 0.01  # however sure the base model is, a new domain may differ
_FIT_WEIGHT = 0.5 * math.log(10)  # trigrams of other text are only half believed
_MOST_FIT = 2.0  # log odds; context alone never outweighs the examples

Weights = Mapping[str, Mapping[str, float]]  # by form, then by feature


class Occurrence(NamedTuple):
    tokens: Sequence[str]
    folded: Sequence[str]
    start: int
    end: int
    base: Mapping[str, float]  # the base model's chance for each change

    @property
    def unit(self) -> str:
        return unit_of(self.folded, self.start, self.end)

    def features(self) -> list[str]:
        left = corpus_form(self.tokens[self.start - 1]) if self.start else ""
        right = corpus_form(self.tokens[self.end]) if self.end < len(self.tokens) else ""
        return [BIAS, f"<{left}", f">{right}", f"={shape_of(self.tokens[self.start]).name}"]

    def base_chance(self, form: str) -> float:
        return 1 - sum(self.base.values()) if form == self.unit else self.base.get(form, 0.0)

    def offsets(self, taught: Iterable[str], familiarity: Familiarity) -> dict[str, float]:
        """Each form's log chance before any example counts. The unit itself is the first form."""
        unit, prior = self.unit, familiarity.prior(self.unit)
        offsets = {unit: math.log(max(self.base_chance(unit), _LEAST_CHANCE))}
        offsets |= {form: math.log(max(chance, 1e-9)) for form, chance in self.base.items()}
        changes = [form for form in taught if form != unit]
        unproposed = [form for form in changes if self.base_chance(form) < prior.unproposed]
        offsets |= dict.fromkeys(unproposed, math.log(prior.unproposed))
        # Where a word can go several ways, the base model has not weighed the new forms in context.
        if rivals := [*changes, unit] if prior is not STRANGE else changes if changes[1:] else []:
            fits = {it: familiarity.fit(self.tokens, self.start, self.end, it) for it in rivals}
            for form in unproposed:
                lead = fits[form] - max(fit for other, fit in fits.items() if other != form)
                offsets[form] += max(-_MOST_FIT, min(_FIT_WEIGHT * lead, _MOST_FIT))
        return offsets

    def chances(self, weights: Weights, familiarity: Familiarity) -> dict[str, float]:
        scores, features = self.offsets(weights, familiarity), self.features()
        for form, own in weights.items():
            scores[form] += sum(own.get(feature, 0.0) for feature in features)
        top = max(scores.values())
        odds = {form: math.exp(score - top) for form, score in scores.items()}
        total = sum(odds.values())
        return {form: each / total for form, each in odds.items()}
