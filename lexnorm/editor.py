"""From the model's choices and the user's rules to the edits of tokenized messages."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from corpora.message import Message, fold
from lexnorm.adjustments import Adjustments
from lexnorm.best.choices import Choice, accepted
from lexnorm.best.model import Best
from lexnorm.best.recasing import Recaser, Span, slots_of
from lexnorm.casing import in_casing_of
from lexnorm.tokens import Kind, kind_of

# Whether the tokens from a start to an end of message n may change, given how they were written.
Guard = Callable[[int, int, int], bool]


class Edit(NamedTuple):
    """Tokens `start` to `end` become `text`."""

    start: int
    end: int
    text: str
    confidence: float
    alternatives: Sequence[tuple[str, float]] = ()


class Editor:
    def __init__(self, best: Best, adjustments: Adjustments) -> None:
        self.best = best
        self.adjustments = adjustments
        self._recased_kinds = {*best.parts.conventions.editable_kinds, Kind.ABBREVIATION}

    def edits(
        self, messages: Sequence[Sequence[str]], guard: Guard = lambda *_: True
    ) -> list[list[Edit]]:
        found, settled = [], []
        threshold = self.adjustments.threshold
        for number, (tokens, choices) in enumerate(
            zip(messages, self.best.choices(messages), strict=True)
        ):
            fixed, edits = self._by_rule(tokens)
            open_choices = [
                allowed
                for choice in choices
                if choice.ranked[0][1] >= threshold
                and fixed.isdisjoint(range(choice.start, choice.end))
                and guard(number, choice.start, choice.end)
                and (allowed := self._without_forbidden(choice)).ranked
            ]
            edits += [_cased(tokens, choice) for choice in accepted(open_choices, threshold)]
            found.append(sorted(edits))
            settled.append(fixed)
        if recaser := self.best.parts.recaser:
            return self._recased(recaser, messages, found, settled)
        return found

    def _by_rule(self, tokens: Sequence[str]) -> tuple[set[int], list[Edit]]:
        """The positions that the user's rules decide, and the edits that they make."""
        fixed, edits = self.adjustments.protected_positions(tokens), []
        for start, end, text in self.adjustments.replacements.find(tokens):
            if fixed.isdisjoint(range(start, end)):
                fixed.update(range(start, end))
                text = in_casing_of(tokens, start, end, text) if text.islower() else text
                if text != " ".join(tokens[start:end]):
                    edits.append(Edit(start, end, text, 1.0))
        return fixed, edits

    def _without_forbidden(self, choice: Choice) -> Choice:
        ranked = [option for option in choice.ranked if self.adjustments.allows(option[0])]
        return Choice(choice.start, choice.end, ranked)

    def _recased(
        self,
        recaser: Recaser,
        messages: Sequence[Sequence[str]],
        found: Sequence[Sequence[Edit]],
        settled: Sequence[set[int]],
    ) -> list[list[Edit]]:
        by_start = [{edit.start: edit for edit in edits} for edits in found]
        slots = [
            (number, slot)
            for number, (tokens, edits) in enumerate(zip(messages, found, strict=True))
            for slot in slots_of(tokens, _spans(tokens, edits), self.best.resources.vocabulary)
            if slot.span.start not in settled[number]
            and kind_of(tokens[slot.span.start]) in self._recased_kinds
        ]
        spellings = recaser.choose([slot for _, slot in slots])
        for (number, slot), (text, chance) in zip(slots, spellings, strict=True):
            start, end, _ = slot.span
            if edit := by_start[number].get(start):
                by_start[number][start] = edit._replace(text=text)
            elif text != slot.plain and chance >= self.adjustments.threshold:
                by_start[number][start] = Edit(start, end, text, chance)
        return [sorted(edits.values()) for edits in by_start]


def edited_message(tokens: Sequence[str], edits: Iterable[Edit]) -> Message:
    norm = list(tokens)
    for edit in edits:
        norm[edit.start : edit.end] = [edit.text, *[""] * (edit.end - edit.start - 1)]
    return Message(tuple(tokens), tuple(norm))


def _cased(tokens: Sequence[str], choice: Choice) -> Edit:
    start, end, ranked = choice
    first, *others = [(in_casing_of(tokens, start, end, word), sure) for word, sure in ranked]
    return Edit(start, end, *first, others)


def _spans(tokens: Sequence[str], edits: Sequence[Edit]) -> list[Span]:
    spans = [Span(at, at + 1, fold(token)) for at, token in enumerate(tokens)]
    for edit in reversed(edits):
        spans[edit.start : edit.end] = [Span(edit.start, edit.end, fold(edit.text))]
    return spans
