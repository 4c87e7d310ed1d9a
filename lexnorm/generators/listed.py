"""The chat spellings and acronyms in our list, also when they are drawn out: idkkk."""

from lexnorm.generator import Candidate, FromResources
from lexnorm.resources import Resources
from lexnorm.text.spelling import shortenings

_DRAWN_OUT_COST = 2  # keeps such a match's score apart from those of exact ones


class Listed(FromResources):
    needs = ("known_faults",)

    def __init__(self, resources: Resources) -> None:
        self._meanings = resources.known_faults.shortenings

    def propose(self, token: str, top: int) -> list[Candidate]:
        for form in shortenings(token):
            if meanings := self._meanings.get(form):
                cost = _DRAWN_OUT_COST * (form != token)
                found = (Candidate(word, score - cost) for word, score in meanings.items())
                return [candidate for candidate in found if candidate.word != token][:top]
        return []
