"""What the dictionary, and the writer's other words, say of a word's capitals."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from lexnorm.resources.dictionary import Dictionary, Entry
from lexnorm.resources.vocabulary import Vocabulary
from lexnorm.text.casing import Shape

CUES = ("listing", "shapes", "pair_before", "pair_after")
_UNSEEN = -20.0  # a log probability below that of any listed word
_NATS_PER_ZIPF = 2.3
_CASES = Entry.LOWER | Entry.CAPITAL
_ENGLISH_CASES = Entry.ENGLISH_LOWER | Entry.ENGLISH_CAPITAL


class Figures(NamedTuple):
    """A field's first word is the feature's group."""

    listed_lower: bool
    listed_capital: bool
    listed_english_lower: bool
    listed_english_capital: bool
    listed_english: float
    listed_abroad: float  # a name is about as common in English as here
    listed_left: int
    listed_right: int
    run_length: int  # of words in the same casing
    run_lower: float


def case_evidence(
    words: Sequence[str], shapes: Sequence[Shape], vocabulary: Vocabulary, dictionary: Dictionary
) -> Iterator[tuple[tuple[str, ...], Figures]]:
    """The cues and figures of each of a message's folded words."""
    stems = [word.partition(" ")[0].partition("'")[0] for word in words]
    found, english = (each.tolist() for each in dictionary.look_up(stems))
    entries, near, beside = [0, *found, 0], ["", *words, ""], [-1, *shapes, -1]
    runs = [len(run) for _, group in groupby(shapes) for run in [list(group)] for _ in run]
    lower = shapes.count(Shape.LOWER) / max(len(shapes), 1)
    for at, (word, entry) in enumerate(zip(words, found, strict=True)):
        cues = (
            f"{entry & (_CASES | _ENGLISH_CASES)} {shapes[at]}",
            f"{beside[at]} {shapes[at]} {beside[at + 2]}",
            f"{near[at]} {word}",
            f"{word} {near[at + 2]}",
        )
        yield (
            cues,
            Figures(
                listed_lower=bool(entry & Entry.LOWER),
                listed_capital=bool(entry & Entry.CAPITAL),
                listed_english_lower=bool(entry & Entry.ENGLISH_LOWER),
                listed_english_capital=bool(entry & Entry.ENGLISH_CAPITAL),
                listed_english=english[at],
                listed_abroad=english[at] * _NATS_PER_ZIPF
                - vocabulary.general.get(stems[at], _UNSEEN),
                listed_left=entries[at] & _CASES,
                listed_right=entries[at + 2] & _CASES,
                run_length=runs[at],
                run_lower=lower,
            ),
        )
