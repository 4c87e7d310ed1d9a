"""What may become of a token or a span, before its context is seen."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from lexnorm.model.features import Table, rising
from lexnorm.model.memory import Memory
from lexnorm.model.word_ranking import WordRanking

# Log odds below which context hardly ever saves a candidate: about 1 in 110.
GATE = -4.7
# `to` is very seldom meant for `too`, but context can leave no doubt that it is.
_KNOWN_FAULTS, _KNOWN_FAULT_GATE = ("confusable.score", "listed.score"), -7.5
GATE_LOG_ODDS = rising("gate.log_odds")


class Options(NamedTuple):
    """The candidates that passed the gate, best first."""

    words: Sequence[str]
    chance: float  # that the first is right
    features: np.ndarray  # the gate's, and last its log odds


class GateRows(NamedTuple):
    units: list[str]
    words: list[str]
    names: list[str]
    features: np.ndarray

    @property
    def table(self) -> Table:
        return Table(self.names, self.features)


def suggestions(unit: str, memory: Memory) -> list[str]:
    """The candidates that no generator has to propose."""
    remembered = memory.suggestions(unit)
    joined = unit.replace(" ", "")
    return remembered if joined == unit or joined in remembered else [*remembered, joined]


def gate_rows(
    units: Iterable[str], ranking: WordRanking, memory: Memory, source: int = 0
) -> GateRows:
    """`source` numbers the data set whose conventions apply; the model follows the first."""
    owners: list[str] = []
    rows: list[int] = []
    for unit in units:
        shortlist = ranking.shortlist(unit, suggestions(unit, memory))
        owners += [unit] * len(shortlist)
        rows += shortlist
    words = [ranking.rows.words[row] for row in rows]
    table = Table(ranking.names, ranking.features(rows)).joined(
        memory.table(owners, words), Table.of([("lookup.source", np.full(len(rows), source))])
    )
    return GateRows(owners, words, *table)


def passing_options(rows: GateRows, log_odds: np.ndarray) -> dict[str, Options]:
    by_unit: dict[str, list[int]] = {}
    gate = np.full(len(log_odds), GATE)
    for name in filter(rows.names.__contains__, _KNOWN_FAULTS):
        gate[~np.isnan(rows.table.column(name))] = _KNOWN_FAULT_GATE
    passed = np.flatnonzero(log_odds > gate)
    for row in passed[np.argsort(-log_odds[passed], kind="stable")].tolist():
        by_unit.setdefault(rows.units[row], []).append(row)
    features = np.hstack([rows.features, log_odds[:, None].astype(np.float32)])
    return {
        unit: options_from([rows.words[row] for row in kept], features[kept])
        for unit, kept in by_unit.items()
    }


def options_from(words: Sequence[str], features: np.ndarray) -> Options:
    return Options(words, float(sigmoid(features[0, -1])), features)


def sigmoid(log_odds: np.ndarray) -> np.ndarray:
    return 0.5 + 0.5 * np.tanh(log_odds / 2)
