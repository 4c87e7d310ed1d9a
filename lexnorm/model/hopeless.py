"""A first test that spares most names and rare words the ranking of their candidates."""

import math
from collections.abc import Sequence

from lexnorm.generator import Candidate
from lexnorm.model.memory import Memory
from lexnorm.resources import Resources

# Nats by which the channel's best word may be less likely than the token is in general text.
# Further behind, the rankers changed none of 2,500 such types in 25,000 tweets.
_MOST_BEHIND = 4.0


class Hopeless:
    def __init__(self, memory: Memory, resources: Resources) -> None:
        self._memory = memory
        self._counts = resources.counts.counts if "counts" in resources else {}
        self._general = resources.vocabulary.general_table

    def __call__(self, token: str, by_channel: Sequence[Candidate]) -> bool:
        """Never for a token that training saw, of which the rankers know more."""
        return (
            bool(by_channel)
            and by_channel[0].score < self._general.get(token, -math.inf) - _MOST_BEHIND
            and token not in self._counts
            and token not in self._memory.outcomes
            and not self._memory.suggestions(token)
        )
