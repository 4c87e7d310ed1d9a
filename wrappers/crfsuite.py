"""Linear-chain CRFs: trained by CRFsuite, with an n-best decoder of our own, as it has none."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
import pycrfsuite
from scipy.sparse import csr_array

# For each position of a sequence, the features that hold there. Any string will do.
FeatureSequence = Sequence[Sequence[str]]

_ROUNDING_SLACK = 1e-4  # so that rounding never drops a path that lies on the floor
_SCORE_SPAN = 1000.0  # more than the log probabilities above the floor span


class Paths(NamedTuple):
    """A row for each path, by sequence and then best first."""

    sequences: np.ndarray
    labels: np.ndarray
    log_probabilities: np.ndarray


@dataclass(frozen=True)
class Crf:
    """Labels are 0, 1, 2…. CRFsuite sees only numbers, so no text can be taken for its syntax."""

    feature_numbers: dict[str, int]
    state_weights: np.ndarray  # feature × label
    transitions: np.ndarray  # label × next label

    @classmethod
    def train(
        cls,
        sequences: Sequence[FeatureSequence],
        labels: Sequence[Sequence[int]],
        model_path: Path,
        l2: float,
        iterations: int,
    ) -> Self:
        """Leaves CRFsuite's own model at `model_path`. Each label up to the last must occur."""
        numbers: dict[str, int] = {}
        trainer = pycrfsuite.Trainer("lbfgs", {"c2": l2, "max_iterations": iterations}, False)
        for sequence, path in zip(sequences, labels, strict=True):
            items = [[str(numbers.setdefault(f, len(numbers))) for f in item] for item in sequence]
            trainer.append(items, list(map(str, path)))
        trainer.train(str(model_path))
        tagger = pycrfsuite.Tagger()
        with tagger.open(str(model_path)):
            model = tagger.info()
        label_count = len(model.labels)
        states = _matrix(model.state_features, (len(numbers), label_count))
        return cls(numbers, states, _matrix(model.transitions, (label_count, label_count)))

    def best_paths(
        self, sequences: Sequence[FeatureSequence], count: int, least_probability: float
    ) -> Paths:
        """Exactly the `count` likeliest paths of each sequence. All have one length, above 0.

        A prefix is ranked by its best completion, so no prefix of a wanted path is ever dropped.
        """
        states = self._state_scores(sequences)
        outlooks = self._best_completions(states)
        entries = outlooks[0] - self._log_partitions(states)[:, None]
        floors = np.full(len(sequences), np.log(least_probability), np.float32)
        owners = np.arange(len(sequences))
        labels = np.empty((len(sequences), 0), np.int16)
        for position in range(len(states)):
            parents, next_labels = np.nonzero(entries >= floors[owners, None])
            scores, owners = entries[parents, next_labels], owners[parents]
            # One sort for both keys.
            order = np.argsort(owners * _SCORE_SPAN - scores.astype(np.float64), kind="stable")
            ranks = np.arange(len(order)) - np.searchsorted(owners, np.arange(len(floors)))[owners]
            last = order[ranks == count - 1]
            floors[owners[last]] = scores[last] - _ROUNDING_SLACK
            kept = order[ranks < count]
            scores, owners, chosen = scores[kept], owners[kept], next_labels[kept]
            labels = np.column_stack([labels[parents[kept]], chosen.astype(np.int16)])
            if position + 1 < len(states):
                so_far = (
                    scores - outlooks[position, owners, chosen] + states[position, owners, chosen]
                )
                entries = outlooks[position + 1][owners]
                entries += self.transitions[chosen]
                entries += so_far[:, None]
        return Paths(owners, labels, scores)

    def _state_scores(self, sequences: Sequence[FeatureSequence]) -> np.ndarray:
        """Position × sequence × label."""
        number = self.feature_numbers.get
        rows = [
            [known for known in map(number, item) if known is not None]
            for items in zip(*sequences, strict=True)
            for item in items
        ]
        columns = [column for row in rows for column in row]
        present = csr_array(
            (np.ones(len(columns), np.float32), columns, [0, *accumulate(map(len, rows))]),
            (len(rows), len(self.feature_numbers)),
        )
        return (present @ self.state_weights).reshape(-1, len(sequences), len(self.transitions))

    def _best_completions(self, states: np.ndarray) -> np.ndarray:
        """The best score from each position and label to the end: Viterbi, run backwards."""
        outlooks = states.copy()
        for position in reversed(range(len(states) - 1)):
            best = np.full_like(states[0], -np.inf)
            for label, arrivals in enumerate(self.transitions.T.copy()):
                np.maximum(best, outlooks[position + 1, :, label, None] + arrivals, out=best)
            outlooks[position] += best
        return outlooks

    def _log_partitions(self, states: np.ndarray) -> np.ndarray:
        """The forward algorithm, rescaled at each position."""
        steps = np.exp(self.transitions, dtype=np.float64)
        arriving = np.ones(states.shape[1:])
        logs = np.zeros(states.shape[1])
        for scores in states:
            forward = arriving * np.exp(scores, dtype=np.float64)
            totals = forward.sum(axis=1)
            logs += np.log(totals)
            arriving = (forward / totals[:, None]) @ steps
        return logs.astype(np.float32)


def _matrix(weights: dict[tuple[str, str], float], shape: tuple[int, int]) -> np.ndarray:
    matrix = np.zeros(shape, np.float32)
    for (row, column), weight in weights.items():
        matrix[int(row), int(column)] = weight
    return matrix
