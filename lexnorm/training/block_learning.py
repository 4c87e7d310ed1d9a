"""Learns a language's character blocks, from pronunciations or from spelling alone."""

from collections import Counter
from itertools import pairwise

from lexnorm.resources.blocks import Blocks
from lexnorm.resources.pronunciations import Pronunciations
from lexnorm.resources.vocabulary import Vocabulary
from lexnorm.training.block_alignment import align_spellings

_LONGEST_ALIGNED_WORD = 30
_SPELLING_WORDS = 10_000
_MIN_BOUND_COUNT = 5
_MIN_BOUND_SHARE = 0.65


def learn_blocks(vocabulary: Vocabulary, pronunciations: Pronunciations | None) -> Blocks:
    words = [word for word in vocabulary.words if word.split() == [word]]
    spellings = [
        (word, pronunciations.of(word)[0])
        for word in words
        if pronunciations is not None
        and word in pronunciations
        and len(word) <= _LONGEST_ALIGNED_WORD
    ]
    aligned = align_spellings(spellings)
    if not aligned:
        return Blocks(_blocks_from_spelling(words), {})
    counts = Counter(block for units in aligned.values() for block, _ in units)
    entries = {
        word: "\t".join(map(" ".join, zip(*units, strict=True))) for word, units in aligned.items()
    }
    return Blocks(dict(counts.most_common()), entries)


def _blocks_from_spelling(words: list[str]) -> dict[str, int]:
    """Joins doubled letters, and neighbours of which one seldom occurs without the other.

    That finds `ch` in German and `qu` in Spanish, and leaves frequent morphemes apart.
    """
    words = words[:_SPELLING_WORDS]
    letters = Counter("".join(words))
    neighbours = Counter(pair for word in words for pair in pairwise(word))
    bound = {
        (left, right)
        for (left, right), count in neighbours.items()
        if count >= _MIN_BOUND_COUNT
        and (left == right or count > _MIN_BOUND_SHARE * min(letters[left], letters[right]))
    }
    return dict(Counter(block for word in words for block in _join(word, bound)).most_common())


def _join(word: str, bound: set[tuple[str, str]]) -> list[str]:
    blocks: list[str] = []
    for letter in word:
        if blocks and (blocks[-1], letter) in bound:
            blocks[-1] += letter
        else:
            blocks.append(letter)
    return blocks
