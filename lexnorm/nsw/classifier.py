"""Find the NSWs of a text, and tag them."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from corpora.nsw.tags import STANDARD
from lexnorm.errors import ModelError
from lexnorm.nsw.context import Context, contexts
from lexnorm.nsw.dictionary import Dictionary
from lexnorm.nsw.features import FeatureMaker
from lexnorm.nsw.finding import suspects
from lexnorm.nsw.lists.abbreviations import readings
from lexnorm.nsw.pieces import Span, core_span, split_mixed, token_spans
from lexnorm.nsw.tag_model import TagModel
from lexnorm.nsw.token_tags import TokenTags

METHODS = ("best", "cart")
_BATCH = 2000  # bounds the memory that a very long line takes
_SILENT_MARKS = "-_*~'’"


class NonStandardWord(NamedTuple):
    start: int
    end: int
    text: str
    tag: str
    probability: float


class TokenTag(NamedTuple):
    tag: str  # empty for a standard word
    probability: float


class Classifier:
    def __init__(self, dictionary: Dictionary, letters: TokenTags, model: TagModel) -> None:
        self._dictionary = dictionary
        self._features = FeatureMaker(dictionary)
        self._letters = letters
        self._model = model

    @classmethod
    def load(cls, model_path: str | Path, method: str = "best") -> "Classifier":
        """From a model folder. `method` is "best", the ensemble, or "cart", the single tree."""
        from lexnorm.saved_model import SavedModel

        if method not in METHODS:
            raise ValueError(f"unknown method {method!r}; choose from {', '.join(METHODS)}")
        model = SavedModel(model_path)
        if not model.has("nsw"):
            raise ModelError(
                f"{model_path} has no classifier of non-standard words; make one with "
                "`luigi --module pipeline FullExperiment --experiment nsw`"
            )
        folder = model.part("nsw")
        return cls(Dictionary.load(folder), TokenTags.load(folder), TagModel.load(folder, method))

    def classify(self, text: str) -> list[NonStandardWord]:
        """The NSWs in order; `text[start:end]` is each. Context ends at a line's end."""
        found, offset = [], 0
        for line in text.splitlines(keepends=True):
            spans = token_spans(line)
            tokens = [line[start:end] for start, end in spans]
            for index, (tag, probability) in enumerate(self.classify_tokens(tokens)):
                if tag:
                    following = tokens[index + 1] if index + 1 < len(tokens) else ""
                    inner = _reported_span(tokens[index], tag, following)
                    start, end = (offset + spans[index].start + place for place in inner)
                    found.append(NonStandardWord(start, end, text[start:end], tag, probability))
            offset += len(line)
        return found

    def classify_tokens(self, tokens: Sequence[str]) -> list[TokenTag]:
        """A tag for each token of one sentence. Punctuation may be attached or stand apart."""
        tags = [TokenTag(STANDARD, 1.0)] * len(tokens)
        positions = suspects(tokens, self._dictionary)
        for position, tag in zip(positions, self.tag(contexts(tokens, positions)), strict=True):
            tags[position] = tag
        return tags

    def split(self, word: NonStandardWord) -> list[NonStandardWord]:
        """The parts of a mixed (SPLT) token, each with a tag of its own, which may be empty."""
        spans = split_mixed(word.text)
        parts = [word.text[start:end] for start, end in spans]
        tags = self.classify_tokens(parts)
        return [
            NonStandardWord(word.start + start, word.start + end, part, *_part_tag(part, tag))
            for (start, end), part, tag in zip(spans, parts, tags, strict=True)
        ]

    def tag(self, places: Sequence[Context]) -> list[TokenTag]:
        tags: list[TokenTag] = []
        for start in range(0, len(places), _BATCH):
            batch = places[start : start + _BATCH]
            letters = self._letters.features([context.token for context in batch])
            probabilities = self._model.probabilities(list(map(self._features, batch)), letters)
            tags += [
                TokenTag(self._model.tags[row.argmax()], float(row.max())) for row in probabilities
            ]
        return tags


def _reported_span(token: str, tag: str, following: str) -> Span:
    """An abbreviation keeps its period, unless that may end the sentence and nothing else."""
    start, end = core_span(token)
    core = token[start:end]
    if token[end : end + 1] == "." and tag in ("EXPN", "LSEQ"):
        goes_on = token[end + 1 : end + 2] in tuple(",;:") or not following[:1].isupper()
        leads_name = "title" in readings(core) or (tag == "LSEQ" and len(core) == 1)
        if "." in core or (following and (goes_on or leads_name)):
            end += 1
    return Span(start, end)


def _part_tag(part: str, tag: TokenTag) -> TokenTag:
    return TokenTag("SLNT", 1.0) if part in _SILENT_MARKS else tag
