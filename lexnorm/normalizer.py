"""Raw text in, standard text out."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Self, TypeVar

from corpora.message import Message
from lexnorm.editing.editor import Editor
from lexnorm.editing.running_text import lines_of
from lexnorm.editing.systems import Systems
from lexnorm.errors import ModelError
from lexnorm.generator import Candidate
from lexnorm.model.best import Best
from lexnorm.resources.held_model import HeldModel
from lexnorm.resources.reloading import Reloadable, remembered
from lexnorm.resources.saved_model import SavedModel
from lexnorm.text.arguments import checked_texts
from lexnorm.text.changes import Change, apply_changes
from lexnorm.text.edits import edited_message
from lexnorm.text.tokens import Tokenizer

if TYPE_CHECKING:
    from lexnorm.editing.explanation import Explanation

_Item = TypeVar("_Item")
_MESSAGES_AT_ONCE = 1000  # bounds the memory that a long input takes


class Normalizer(Reloadable):
    """Safe from many threads, and can be pickled. A result never depends on the other texts.

    >>> Normalizer.load(model_path).normalize("i am goin hom l8r")
    'I am going home later'
    """

    def __init__(self, model: SavedModel, editor: Editor) -> None:
        self.language = model.language
        self._model = model = HeldModel.of(model)
        self._editor = editor
        self._systems = Systems(model, editor)
        self._tokenizer = Tokenizer(model.language)

    @classmethod
    @remembered
    def load(
        cls,
        path: str | Path | None = None,
        *,
        threshold: float | None = None,
        protect: Iterable[str] = (),
        replacements: Mapping[str, str] | None = None,
        forbid: Iterable[str] = (),
        only: Iterable[str] | None = None,
        skip: Iterable[str] | None = None,
        also: Iterable[str] | None = None,
        protect_exact: Iterable[str] = (),
        protect_patterns: Iterable[str | re.Pattern[str]] = (),
    ) -> Self:
        """Open a model folder, or by default the built-in English model, `en`.

        A change needs a confidence of `threshold`, by default the model's own. Words in `protect`
        never change, `replacements` always apply, and words in `forbid` are never written.
        `protect_exact` minds case, and `protect_patterns` holds regular expressions. `only`, `skip`
        and `also` choose kinds of change: spelling, informal, acronym and profanity.

        >>> Normalizer.load(model_path, protect=["plz"]).normalize("Plz come home 2moro!")
        'Plz come home tomorrow!'
        """
        model = HeldModel.of(path)
        if not model.has("best"):
            raise ModelError(
                f"{model.path} has no normalizer, since its experiment has no `best`; make one "
                "with `luigi --module pipeline FullExperiment --experiment english`"
            )
        best = model.built(_best_of)
        protect, forbid = checked_texts(protect, "protect"), checked_texts(forbid, "forbid")
        editor = Editor.of(
            best,
            threshold,
            protect,
            replacements,
            forbid,
            only=only,
            skip=skip,
            also=also,
            protect_exact=checked_texts(protect_exact, "protect_exact"),
            protect_patterns=protect_patterns,
        )
        return cls(model, editor)

    def normalize(self, text: str) -> str:
        """The text with its changes made. All else, spaces included, stays as it is.

        >>> normalizer.normalize("Plz come home 2moro!")
        'Please come home tomorrow!'
        """
        return apply_changes(text, self.analyze(text))

    def normalize_many(self, texts: Iterable[str]) -> list[str]:
        """As `normalize` for each text, but faster.

        >>> normalizer.normalize_many(["you r realy GRT", "we are going home"])
        ['you are really GREAT', 'we are going home']
        """
        texts = checked_texts(texts, "texts")
        return list(map(apply_changes, texts, self.analyze_many(texts)))

    def analyze(self, text: str) -> list[Change]:
        """The changes in order, with offsets, confidence and alternatives.

        >>> first, second = normalizer.analyze("Plz come home 2moro!")
        >>> second.start, second.end, second.replacement
        (14, 19, 'tomorrow')
        """
        return self.analyze_many([text])[0]

    def analyze_many(self, texts: Iterable[str]) -> list[list[Change]]:
        """As `analyze` for each text, but faster.

        >>> found = normalizer.analyze_many(["Plz come home 2moro!", "we are going home"])
        >>> [[change.original for change in changes] for changes in found]
        [['Plz', '2moro'], []]
        """
        texts = checked_texts(texts, "texts")
        changes: list[list[Change]] = [[] for _ in texts]
        numbered = (
            (number, line)
            for number, text in enumerate(texts)
            for line in lines_of(text, self._tokenizer)
        )
        for batch in _batches(numbered):
            guards = [line.may_change for _, line in batch]
            with self._model.in_use():
                found = self._editor.edits([line.tokens for _, line in batch], guards)
            for (number, line), edits in zip(batch, found, strict=True):
                if edits:
                    changes[number] += line.changes(edits)
        return changes

    def normalize_tokens(self, messages: Iterable[Sequence[str]]) -> list[Message]:
        """For text that is already tokenized: each message with a standard form for each token.

        >>> normalizer.normalize_tokens([["plz", "come", "home"]])
        [Message(raw=('plz', 'come', 'home'), norm=('please', 'come', 'home'))]
        """
        edited: list[Message] = []
        for batch in _batches(checked_texts(message, "a message") for message in messages):
            with self._model.in_use():
                edited += map(edited_message, batch, self._editor.edits(batch))
        return edited

    @property
    def systems(self) -> list[str]:
        """The names that `candidates` takes.

        >>> "best" in normalizer.systems
        True
        """
        return self._systems.names

    def candidates(
        self, words: Iterable[str], system: str = "best", top: int = 10
    ) -> list[list[Candidate]]:
        """Standard words for each word, best first, on the assumption that it is noisy.

        >>> (found,) = normalizer.candidates(["hapy"], top=2)
        >>> [candidate.word for candidate in found]
        ['happy', 'home']
        """
        words = checked_texts(words, "words")
        with self._model.in_use():
            return self._systems.candidates(words, system, top)

    def explain(self, text: str) -> list["Explanation"]:
        """For each word that had a candidate: who proposed what, and what decided.

        >>> normalizer.explain("2moro")
        [Explanation(...'2moro'...'tomorrow'...)]
        """
        from lexnorm.editing.explanation import explain_line

        lines = list(lines_of(text, self._tokenizer))
        with self._model.in_use():
            return [each for line in lines for each in explain_line(line, self._editor)]


def _best_of(model: HeldModel) -> Best:
    _ = model.resources.vocabulary  # read here, where a fault in it counts as the model's
    return Best(model.folders(), model.resources)


def _batches(items: Iterable[_Item]) -> Iterator[list[_Item]]:
    rest = iter(items)
    while batch := list(islice(rest, _MESSAGES_AT_ONCE)):
        yield batch
