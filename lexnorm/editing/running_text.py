"""Raw text has more than its tokens show: line breaks, spacing, and marks that touch a word."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from corpora.message import fold_case
from lexnorm.text.changes import Alternative, Change
from lexnorm.text.edits import Edit
from lexnorm.text.tokens import Tokenizer

# A longer line is read in pieces. Context reaches two words, so little is lost at a cut.
MAX_MESSAGE_TOKENS = 1000
_APOSTROPHES = frozenset("'’‘")
# A lone letter or digit that touches any other mark is a label or a formula: (b), x=y, 2).
_SENTENCE_MARKS = frozenset(".,!?…\"“”'’‘")


class Line:
    """Tokens that start at `offset` in `text`."""

    def __init__(self, text: str, offset: int, tokens: Sequence[str]) -> None:
        self.text, self.offset, self.tokens = text, offset, tokens

    @cached_property
    def starts(self) -> list[int]:
        starts, offset, find = [], self.offset, self.text.index
        for token in self.tokens:
            starts.append(offset := find(token, offset))
            offset += len(token)
        return starts

    def span(self, start: int, end: int) -> tuple[int, int]:
        return self.starts[start], self.starts[end - 1] + len(self.tokens[end - 1])

    def may_change(self, start: int, end: int) -> bool:
        if end - start == 1 and len(self.tokens[start]) > 1:
            return True
        first, last = self.span(start, end)
        if end - start > 1:  # words that a tab or a wide gap parts are not one word
            written = self.text[first:last]
            return written == " ".join(written.split())
        before, after = self.text[max(first - 1, 0) : first], self.text[last : last + 1]
        return all(
            not mark.isascii() or not mark.strip() or mark in _SENTENCE_MARKS
            for mark in (before, after)
        )

    def changes(self, edits: Sequence[Edit]) -> Iterator[Change]:
        done = self.offset
        for edit in edits:
            first, last = self._reach(edit, done)
            if self.text[first:last] != edit.text:
                others = tuple(Alternative(*each) for each in edit.alternatives)
                original = self.text[first:last]
                yield Change(first, last, original, edit.text, edit.confidence, others, edit.kind)
                done = last

    def _reach(self, edit: Edit, done: int) -> tuple[int, int]:
        """A deleted word takes a space along, and `goin'` or `'cause` its apostrophe."""
        text = self.text
        first, last = self.span(edit.start, edit.end)
        before, after = text[max(first - 1, done) : first], text[last : last + 1]
        if not edit.text:
            return (first - 1, last) if before == " " else (first, last + (after == " "))
        if before in _APOSTROPHES or after in _APOSTROPHES:
            written, meant = fold_case(text[first:last]), fold_case(edit.text)
            if after in _APOSTROPHES and meant.startswith(written) and not self._quoted(edit):
                return first, last + (meant != written)
            if before in _APOSTROPHES and meant.endswith(written) and not self._quoted(edit):
                return first - (meant != written), last
        return max(first, done), last

    def _quoted(self, edit: Edit) -> bool:
        """Whether a quotation opens before the edit and closes after it."""
        marks = [at for at, token in enumerate(self.tokens) if token in _APOSTROPHES]
        opens = any(at < edit.start and self._opens(at) for at in marks)
        return opens and any(at >= edit.end and not self._opens(at) for at in marks)

    def _opens(self, position: int) -> bool:
        start = self.starts[position]
        return not self.text[max(start - 1, 0) : start].strip(" \t\r\n([")


def lines_of(text: str, tokenizer: Tokenizer) -> Iterator[Line]:
    offset = 0
    for written in text.splitlines(keepends=True):
        tokens, start = tokenizer.words(written), offset
        for first in range(0, len(tokens), MAX_MESSAGE_TOKENS):
            line = Line(text, start, tokens[first : first + MAX_MESSAGE_TOKENS])
            yield line
            if len(line.tokens) == MAX_MESSAGE_TOKENS:
                start = line.span(0, MAX_MESSAGE_TOKENS)[1]
        offset += len(written)
