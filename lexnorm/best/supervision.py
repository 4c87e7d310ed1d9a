"""What `best` learns from, made out of whatever the user has."""

import json
import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Self

from corpora.errors import DataError
from corpora.message import Message, Pair, fold
from lexnorm.best.settings import BestSettings
from lexnorm.resources import Resources
from lexnorm.tokens import Kind, kind_of

SURE = 0.8  # the confidence from which an induced pair counts as a label
_LONGEST_MESSAGE = 60
_STAND_IN_MESSAGES = 4000
_KEPT_WORDS_PER_PAIR = 3
_ALWAYS_EDITABLE = (Kind.WORD, Kind.DIGIT, Kind.COMPOUND)
# Other kinds of token stay as they are, unless the labelled data changes this many of them.
_MIN_CHANGES, _MIN_CHANGED_SHARE = 3, 0.1


@dataclass
class Supervision:
    # Labelled messages by data set. Where their conventions differ, the first set's hold.
    sources: list[list[Message]]
    # The user's list of pairs, folded.
    table: list[Pair]
    induced: list[Pair]
    # Whether the messages only stand in for labelled ones, being labelled from the pairs.
    stand_in: bool = False

    @classmethod
    def gather(
        cls,
        sources: Sequence[Sequence[Message]],
        table: Iterable[Pair],
        resources: Resources,
        text: Path | None,
        settings: BestSettings,
    ) -> Self:
        """`text` is the tokenized unlabelled text, if there is any."""
        pieces = [[piece for whole in source for piece in _pieces(whole)] for source in sources]
        pairs = [Pair(fold(noisy), fold(standard), count) for noisy, standard, count in table]
        induced = resources.lexicon.pairs(SURE) if "lexicon" in resources else []
        chance = random.Random(settings.seed)
        sample = chance.sample(induced, min(len(induced), settings.induced_pairs))
        if any(pieces):
            return cls([source for source in pieces if source], pairs, sample)
        if not pairs and not induced:
            raise DataError(
                "there is nothing to learn from: no labelled data was given, and no pairs could be"
                " induced from the unlabelled text. Give labelled data, or much more text"
            )
        labels = {pair.noisy: pair.standard for pair in reversed([*pairs, *induced])}
        messages = _stand_ins(labels, pairs, resources, text, chance)
        return cls([messages], pairs, sample, stand_in=True)

    @cached_property
    def editable_kinds(self) -> list[Kind]:
        return sorted({*_ALWAYS_EDITABLE, *self._often_changed_kinds})

    @cached_property
    def generated_kinds(self) -> list[Kind]:
        """The kinds for which generators are asked. The others change only as they did before."""
        return sorted({Kind.WORD, *self._often_changed_kinds & {Kind.COMPOUND, Kind.CODE}})

    @cached_property
    def _often_changed_kinds(self) -> set[Kind]:
        seen: Counter[Kind] = Counter()
        changed: Counter[Kind] = Counter()
        for message in self.sources[0]:
            for raw, norm in zip(message.raw, message.norm, strict=True):
                seen[kind_of(raw)] += 1
                changed[kind_of(raw)] += fold(raw) != fold(norm)
        return {
            kind
            for kind, count in changed.items()
            if count >= max(_MIN_CHANGES, _MIN_CHANGED_SHARE * seen[kind])
        }

    def tokens(self) -> list[str]:
        """The tokens for which training needs the generators' out-of-fold lists."""
        written = (raw for source in self.sources for message in source for raw in message.raw)
        paired = (pair.noisy for pair in (*self.table, *self.induced))
        distinct = dict.fromkeys([*map(fold, written), *paired])
        return [t for t in distinct if " " not in t and kind_of(t) in self.generated_kinds]

    def save(self, folder: Path) -> None:
        sources = [[(m.raw, m.norm) for m in source] for source in self.sources]
        content = [sources, self.table, self.induced, self.stand_in]
        (folder / "supervision.json").write_text(json.dumps(content), encoding="utf-8")

    @classmethod
    def load(cls, folder: Path) -> Self:
        sources, table, induced, stand_in = json.loads((folder / "supervision.json").read_bytes())
        return cls(
            [[Message(tuple(raw), tuple(norm)) for raw, norm in source] for source in sources],
            [Pair(*pair) for pair in table],
            [Pair(*pair) for pair in induced],
            stand_in,
        )


def _pieces(message: Message) -> Iterator[Message]:
    """Cut an unbroken list of tokens into messages, which can then fall into different folds."""
    start = 0
    while start < len(message.raw):
        end = len(message.raw)
        if end - start > _LONGEST_MESSAGE:
            end = start + _LONGEST_MESSAGE // 2
            while end < len(message.raw) and not message.norm[end]:
                end += 1
        yield Message(message.raw[start:end], message.norm[start:end])
        start = end


def _stand_ins(
    labels: dict[str, str],
    table: Sequence[Pair],
    resources: Resources,
    text: Path | None,
    chance: random.Random,
) -> list[Message]:
    """Messages labelled by look-up: some of the user's text, the pairs, and words that stay."""
    tokens = [[pair.noisy] for pair in table if " " not in pair.noisy]
    vocabulary = resources.vocabulary
    for words in (list(islice(vocabulary.words, 5000)), list(vocabulary.general)):
        count = min(len(words), _KEPT_WORDS_PER_PAIR * len(table))
        tokens += [[word] for word in chance.sample(words, count)]
    if text is not None:
        with text.open(encoding="utf-8") as lines:
            stride = max(1, sum(1 for _ in lines) // _STAND_IN_MESSAGES)
        with text.open(encoding="utf-8") as lines:
            tokens += [line.split() for line in islice(lines, 0, None, stride)]
    chance.shuffle(tokens)
    messages = (Message(tuple(raw), tuple(labels.get(t, t) for t in raw)) for raw in tokens)
    return [piece for message in messages for piece in _pieces(message)]
