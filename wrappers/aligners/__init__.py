"""Symbol alignment in both directions, symmetrized with grow-diag-final-and."""

from collections.abc import Sequence
from functools import partial
from typing import Literal

from wrappers.aligners import fast_align, giza, thot
from wrappers.aligners.corpus import Corpus, Links, numbered

Aligner = Literal["thot", "thot_hmm", "fast_align", "giza"]

DEFAULT_PROGRAMS = {"fast_align": "fast_align", "giza": "GIZA++"}
# GIZA++ silently cuts longer sentences.
MAX_LENGTH = 100


def align(
    pairs: Sequence[tuple[Sequence[str], Sequence[str]]],
    aligner: Aligner = "thot",
    program: str | None = None,
) -> list[Links]:
    """Sorted (source position, target position) links for each pair.

    A pair with an empty or overlong side is kept from the aligner, and gets no links.
    """
    usable = {
        index: pair
        for index, pair in enumerate(pairs)
        if all(0 < len(side) <= MAX_LENGTH for side in pair)
    }
    links: dict[int, Links] = {}
    if usable:
        corpus = numbered(usable.values())
        links.update(zip(usable, _both_ways(corpus, aligner, program), strict=True))
    return [links.get(index, []) for index in range(len(pairs))]


def _both_ways(corpus: Corpus, aligner: Aligner, program: str | None) -> list[Links]:
    if aligner in DEFAULT_PROGRAMS:
        run = giza.align if aligner == "giza" else fast_align.align
        one_way = partial(run, program=program or DEFAULT_PROGRAMS[aligner])
    else:
        one_way = partial(thot.align, hmm=aligner == "thot_hmm")
    forward = one_way(corpus)
    backward = one_way([(target, source) for source, target in corpus])
    return [
        thot.grow_diag_final_and(there, [(i, j) for j, i in back], len(source), len(target))
        for (source, target), there, back in zip(corpus, forward, backward, strict=True)
    ]
