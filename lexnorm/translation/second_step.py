"""The second step of two-step translation: from phones to the letters of a word."""

from collections.abc import Iterable, Iterator

from lexnorm.resources.blocks import Blocks
from lexnorm.translation.model import TranslationModel
from lexnorm.translation.phrases import AlignedPair


def train_second_step(words: Iterable[str], blocks: Blocks) -> TranslationModel:
    """Needs no aligner: a word's blocks are already its alignment with its phones."""
    model = TranslationModel.of_aligned(_spellings(words, blocks), max_phrase_length=2)
    # Two phones with two blocks multiply the lattice, and the dictionary gives the same context.
    table = [pair for pair in model.table if min(len(pair.source), len(pair.target)) == 1]
    return TranslationModel(table, model.rules)


def _spellings(words: Iterable[str], blocks: Blocks) -> Iterator[AlignedPair]:
    for word in words:
        if sounds := blocks.phones(word):
            phones = [(phone, at) for at, sound in enumerate(sounds) for phone in sound.split("+")]
            links = tuple((number, at) for number, (_, at) in enumerate(phones))
            yield AlignedPair(tuple(phone for phone, _ in phones), blocks.split(word), links)
