"""The part of `best` that needs no context, and so works once per word type."""

from collections.abc import Mapping, Sequence

import numpy as np

from lexnorm.generator import Candidate, Generator
from lexnorm.model.features import Table
from lexnorm.model.learned import Learned
from lexnorm.model.options import GateRows, Options, gate_rows, passing_options, suggestions
from lexnorm.model.word_features import LetterTags, Lists, WordFeatures
from lexnorm.model.word_ranking import WordRanking, WordRows
from lexnorm.resources import Resources
from lexnorm.text.tokens import kind_of

# In a list of candidates, the word ranker's opinion counts as this many labelled examples.
_RANKER_WORTH = 0.7


class Proposer:
    def __init__(
        self,
        parts: Learned,
        generators: Mapping[str, Generator],
        resources: Resources,
        tags: LetterTags | None,
    ) -> None:
        self._learned = parts
        self.generators = generators
        self.features = WordFeatures(list(generators), resources, tags)

    def lists(self, units: Sequence[str]) -> Lists:
        conventions = self._learned.conventions
        asked = [u for u in units if " " not in u and kind_of(u) in conventions.generated_kinds]
        return self._lists(asked)

    def _lists(self, tokens: Sequence[str]) -> Lists:
        depth = self._learned.conventions.depth
        return {
            name: dict(zip(tokens, generator.candidates(tokens, depth), strict=True))
            for name, generator in self.generators.items()
        }

    def _ranking(self, units: Sequence[str], lists: Lists) -> WordRanking:
        remembered = [suggestions(unit, self._learned.memory) for unit in units]
        rows = WordRows.build(units, lists, remembered, self.features)
        table = Table(rows.names, rows.features)
        return WordRanking(rows, table.scored_by(self._learned.word_ranker))

    def gate_rows(self, units: Sequence[str], lists: Lists) -> GateRows:
        return gate_rows(units, self._ranking(units, lists), self._learned.memory)

    def options(self, units: Sequence[str]) -> dict[str, Options]:
        """For those of the distinct, folded units that have any."""
        rows, gate = self.gate_rows(units, self.lists(units)), self._learned.gate
        rows = rows._replace(
            names=gate.feature_names, features=rows.table.picked(gate.feature_names)
        )
        return passing_options(rows, gate.predict(rows.features))

    def candidates(self, tokens: Sequence[str]) -> dict[str, list[Candidate]]:
        """For distinct, folded tokens that are known to be noisy. Scores are log probabilities."""
        ranking = self._ranking(tokens, self._lists(tokens))
        shares = np.exp(ranking.log_shares).tolist()
        phrases, found = self._learned.conventions.list_phrases, {}
        for token in tokens:
            seen = self._learned.memory.outcomes.get(token, {})
            weights = {
                word: seen.get(word, 0) + _RANKER_WORTH * shares[row] + 1e-30
                for row in ranking.rows_of(token)
                if (word := ranking.rows.words[row]) and (phrases or " " not in word)
            }
            total = sum(weights.values())
            ranked = sorted(weights, key=lambda word: -weights[word])
            found[token] = [Candidate(w, float(np.log(weights[w] / total))) for w in ranked]
        return found
