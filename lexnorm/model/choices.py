"""From the context ranker's scores to the changes of one message."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from lexnorm.model.reading import Site


class Choice(NamedTuple):
    """A span's options with their confidence, best first."""

    start: int
    end: int
    ranked: list[tuple[str, float]]


def choices_of(sites: Sequence[Site], chances: Iterator[float]) -> list[Choice]:
    """Takes as many chances as the sites have options."""
    choices = []
    for start, end, _, options in sites:
        ranked = list(zip(options.words, chances, strict=False))
        if len(ranked) > 1:
            # At most one option is right, which the ranker, judging each alone, doesn't know.
            total = max(1.0, sum(chance for _, chance in ranked))
            ranked = sorted(((w, chance / total) for w, chance in ranked), key=lambda it: -it[1])
        choices.append(Choice(start, end, ranked))
    return choices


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
