"""The part of `best` that needs no context, and so works once per word type."""

from collections.abc import Mapping, Sequence

import numpy as np

from lexnorm.generator import Candidate, CandidateLists, Generator
from lexnorm.model.features import Table
from lexnorm.model.hopeless import Hopeless
from lexnorm.model.learned import Learned
from lexnorm.model.options import GateRows, Options, gate_rows, passing_options, suggestions
from lexnorm.model.word_features import LetterTags, Lists, WordFeatures
from lexnorm.model.word_ranking import WordRanking, WordRows
from lexnorm.resources import Resources
from lexnorm.text.tokens import kind_of

# In a list of candidates, the word ranker's opinion counts as this many labelled examples.
_RANKER_WORTH = 0.7
# Generators that are quick, and seldom propose a word without good reason.
_SURE = ("listed", "confusable", "unstretched")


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
        has_first_test = "word_facts" in resources and "channel" in generators
        self._hopeless = Hopeless(parts.memory, resources) if has_first_test else None

    def lists(self, units: Sequence[str]) -> Lists:
        return self._lists(self._asked(units))

    def _asked(self, units: Sequence[str]) -> list[str]:
        kinds = self._learned.conventions.generated_kinds
        return [unit for unit in units if " " not in unit and kind_of(unit) in kinds]

    def _lists(self, tokens: Sequence[str]) -> Lists:
        return {name: self._list(name, tokens) for name in self.generators}

    def _list(self, name: str, tokens: Sequence[str]) -> CandidateLists:
        found = self.generators[name].candidates(tokens, self._learned.conventions.depth)
        return dict(zip(tokens, found, strict=True))

    def _worth_ranking(self, units: Sequence[str]) -> tuple[Sequence[str], Lists]:
        if not self._hopeless:
            return units, self.lists(units)
        asked, sure = self._asked(units), [name for name in _SURE if name in self.generators]
        first = {name: self._list(name, asked) for name in ("channel", *sure)}
        dropped = {
            token
            for token, found in first["channel"].items()
            if self._hopeless(token, found) and not any(first[name][token] for name in sure)
        }
        asked = [token for token in asked if token not in dropped]
        lists = {name: first.get(name) or self._list(name, asked) for name in self.generators}
        return [unit for unit in units if unit not in dropped], lists

    def _ranking(self, units: Sequence[str], lists: Lists) -> WordRanking:
        remembered = [suggestions(unit, self._learned.memory) for unit in units]
        rows = WordRows.build(units, lists, remembered, self.features)
        table = Table(rows.names, rows.features)
        return WordRanking(rows, table.scored_by(self._learned.word_ranker))

    def gate_rows(self, units: Sequence[str], lists: Lists) -> GateRows:
        return gate_rows(units, self._ranking(units, lists), self._learned.memory)

    def options(self, units: Sequence[str]) -> dict[str, Options]:
        """For those of the distinct, folded units that have any."""
        rows, gate = self.gate_rows(*self._worth_ranking(units)), self._learned.gate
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
