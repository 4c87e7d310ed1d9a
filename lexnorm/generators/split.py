"""Two dictionary words that were written as one: alot → a lot."""

from lexnorm.generator import Candidate, FromResources
from lexnorm.resources import Resources

# Nearly any string can be cut into two very rare words.
_MIN_LOG_PROBABILITY = -22.0


class Split(FromResources):
    def __init__(self, resources: Resources) -> None:
        self._words = resources.vocabulary.words

    def propose(self, token: str, top: int) -> list[Candidate]:
        words = self._words
        found = [
            Candidate(f"{left} {right}", words[left] + words[right])
            for cut in range(1, len(token))
            if (left := token[:cut]) in words and (right := token[cut:]) in words
        ]
        likely = (candidate for candidate in found if candidate.score > _MIN_LOG_PROBABILITY)
        return sorted(likely, key=lambda candidate: -candidate.score)[:top]
