"""From the context ranker's scores to the changes of one message."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from lexnorm.model.reading import Site
from lexnorm.model.sites import Sites


class Choice(NamedTuple):
    """A span's options with their confidence, best first."""

    start: int
    end: int
    ranked: list[tuple[str, float]]


def choices_of(sites: Sequence[Site], chances: Iterator[float]) -> list[Choice]:
    """Takes as many chances as the sites have options."""
    return [Choice(start, end, _ranked(it.words, chances)) for start, end, _, it in sites]


def choices_by_message(rows: Sites, chances: np.ndarray, least: float) -> list[list[Choice]]:
    """Leaves out the sites where no option has the `least` chance."""
    choices: list[list[Choice]] = [[] for _ in range(len(rows.tokens.sizes))]
    wanted = rows.best(chances) >= least
    given, cases = iter(chances[wanted].tolist()), rows.table.cases
    for case, message, start, end in rows.sites[:, wanted[rows.first_rows]].T.tolist():
        choices[message].append(Choice(start, end, _ranked(cases[case][1].words, given)))
    return choices


def _ranked(words: Sequence[str], chances: Iterator[float]) -> list[tuple[str, float]]:
    ranked = list(zip(words, chances, strict=False))
    if len(ranked) == 1:
        return ranked
    # At most one option is right, which the ranker, judging each alone, doesn't know.
    total = max(1.0, sum(chance for _, chance in ranked))
    return sorted(((word, chance / total) for word, chance in ranked), key=lambda it: -it[1])


def accepted(choices: Iterable[Choice], threshold: float) -> list[Choice]:
    """The confident choices in message order; of two that overlap, the more confident."""
    confident = [choice for choice in choices if choice.ranked[0][1] >= threshold]
    if len(confident) < 2:
        return confident
    taken: set[int] = set()
    kept = []
    for choice in sorted(confident, key=lambda choice: -choice.ranked[0][1]):
        span = range(choice.start, choice.end)
        if taken.isdisjoint(span):
            taken.update(span)
            kept.append(choice)
    return sorted(kept)
