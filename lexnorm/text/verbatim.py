"""Code, HTML and JSON in a text, which must come back as they are.

A text is scanned line by line with no look ahead, so that a pipe is answered as its lines come.
"""

import math
import re
from collections.abc import Iterator
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

import regex


class Role(IntEnum):
    """What a span is to the words around it."""

    STYLE = 0  # nothing: <b>
    WORD = 1  # a word of their sentence: `ls`
    BREAK = 2  # the end of their message: <p>, a fence


class Span(NamedTuple):
    start: int
    end: int
    role: Role


# Where a span may start. Most lines have no match, and cost only this search.
OPENING = re.compile(r"``*|<[A-Za-z/!?]|\{|\[|~~~+")
# A mark that may be a mere ornament, such as a bare ~~~, opens a block of at most so many lines.
_DOUBTFUL_LINES = 50
_INDENT = re.compile(r"[\s>]*(?:(?:[-*+]|\d+[.)])\s+)?")  # of a quotation or a list item too
_LANGUAGE_NAME = re.compile(r" ?([\w+#.\-]*)\s*$")  # all that follows a fence
_SUFFIX = re.compile(r"(?:['’]?\w+)?")  # of code that is used as a word: `grep`ing

# name, name=value, name="value", name='value' or name={value}
_ATTRIBUTE = r"""[^\s"'<>/=]++(?:\s*+=\s*+(?:"[^"]*+"|'[^']*+'|\{[^{}]*+\}++|[^\s"'<>]++))?+"""
# The attributes, up to the end of the tag or else of the line.
_ATTRIBUTES = rf"(?:\s*+{_ATTRIBUTE})*+\s*+(?:(?P<closed>/?>)|$)"
_TAG = regex.compile(rf"<(?P<slash>/?)(?P<name>[A-Za-z][\w:\-]*+)(?![^\s/>]){_ATTRIBUTES}")
_REST_OF_TAG = regex.compile(_ATTRIBUTES)
_DECLARATION = re.compile(r"<[!?][A-Za-z\[][^<>]*>")  # <!DOCTYPE html>, <?xml … ?>
_CODE_ELEMENT = re.compile("code|kbd|samp|tt|var|pre|script|style")
_BLOCK_ELEMENT = re.compile(
    "p|[bht]r|div|h[1-6]|li|[oud]l|d[dt]|t[dh]|table|title|head|body|html|blockquote|section"
    "|article|header|footer|nav|option|button|label|caption|pre|script|style"
)

# All of JSON but its brackets, and as Python and JavaScript print it: 'a', None, a bare key.
_JSON_VALUES = regex.compile(
    r"""(?:[\s,:]++|"(?:[^"\\]++|\\.)*+"|'(?:[^'\\]++|\\.)*+'|\.\.\.|\w++(?=:)"""
    r"|(?:-?\d[\d.]*+(?:[eE][+\-]?\d++)?|true|false|null|True|False|None|NaN)\b)*+"
)
_JSON_SIGN = re.compile(r"""["']\s*[,:]""")  # tells JSON that is cut short from a mere bracket


class Scanner:
    """Takes the lines of one text in order, and remembers what they leave open.

    >>> scanner = Scanner()
    >>> [len(scanner.spans(line)) for line in ["u <b>r</b>", "```", "u = 1", "```", "u"]]
    [2, 1, 1, 1, 0]
    """

    def __init__(self) -> None:
        self.carried = 0  # characters of the last line that belong to what an earlier one opened
        self._closing: re.Pattern[str] | None = None
        self._lines_left = math.inf
        self._json_depth = 0
        self._in_tag = False

    def spans(self, line: str) -> list[Span]:
        """In order, for a line without its line end."""
        self.carried = at = self._continuation(line)
        spans = [Span(0, at, Role.BREAK)] if at else []
        if not (opening := OPENING.search(line, at)):
            return spans
        indent = _end_of(_INDENT, line, at)
        unclosed: set[str] = set()  # so that no end is sought twice in vain
        while opening:
            start, mark = opening.start(), opening[0]
            if mark in "[{":
                end, is_json = self._json(line, start)
                span = Span(start, end, Role.WORD) if is_json else None
            elif mark[0] == "<":
                leads = start == indent or line[start - 1] == ">"
                span, end = self._html(line, start, leads, unclosed), start + 1
            else:
                span, end = self._code(line, opening, start == indent), opening.end()
            if span:
                spans.append(span)
            opening = OPENING.search(line, span.end if span else end)
        return spans

    def _continuation(self, line: str) -> int:
        if self._closing:
            closing = self._closing.search(line)
            self._lines_left -= 1
            if closing or not self._lines_left:
                self._closing = None
            return closing.end() if closing else len(line)
        if self._json_depth:
            end, is_json = self._json(line, 0)
            return end if is_json else 0
        if self._in_tag:
            rest = _REST_OF_TAG.match(line)
            # Several bare words are a sentence, not attributes.
            if rest and not rest["closed"] and "=" not in line and len(line.split()) != 1:
                rest = None
            self._in_tag = bool(rest and not rest["closed"])
            return int(rest.end()) if rest else 0
        return 0

    def _block(self, line: str, start: int, closing: str, sure: bool) -> Span:
        self._closing = _pattern(closing)
        self._lines_left = math.inf if sure else _DOUBTFUL_LINES
        return Span(start, len(line), Role.BREAK)

    def _code(self, line: str, opening: re.Match[str], leads: bool) -> Span | None:
        marks, (start, end) = opening[0], opening.span()
        named = _LANGUAGE_NAME.match(line, end)
        alone_on_its_line = rf"^[\s>]*{marks}+(?!\S)"
        if marks[0] == "~":
            if not (leads and named) or (len(marks) > len("~~~~") and not named[1]):
                return None  # a long row of tildes is a rule
            return self._block(line, start, alone_on_its_line, sure=bool(named[1]))
        if marks == "`" and line[start - 1 : start].isalpha():
            return None  # an apostrophe: don`t
        if closing := _pattern(f"(?<!`){marks}(?!`)").search(line, end):
            return Span(start, _end_of(_SUFFIX, line, closing.end()), Role.WORD)
        if marks.startswith("```") and (leads or (named and marks == "```")):
            # In chat, a fence may open at the end of a line of prose, and close after the code.
            fence = rf"{alone_on_its_line}|(?<!`){marks}+\s*$"
            return self._block(line, start, fence, sure=leads and named is not None)
        return None

    def _html(self, line: str, start: int, leads: bool, unclosed: set[str]) -> Span | None:
        if line.startswith("<!--", start):
            end = -1 if "-->" in unclosed else line.find("-->", start)
            if end < 0:
                unclosed.add("-->")
                return self._block(line, start, "-->", sure=False) if leads else None
            return Span(start, end + len("-->"), Role.STYLE)
        if not (tag := _TAG.match(line, start)):
            declaration = _DECLARATION.match(line, start)
            return Span(*declaration.span(), Role.BREAK) if declaration else None
        name = tag["name"].lower()
        role = Role.BREAK if _BLOCK_ELEMENT.fullmatch(name) else Role.STYLE
        if not tag["closed"]:
            self._in_tag = "=" in tag[0] or (leads and tag[0].rstrip() == "<" + tag["name"])
            return Span(start, len(line), role) if self._in_tag else None
        if tag["closed"] == ">" and not tag["slash"] and _CODE_ELEMENT.fullmatch(name):
            end_tag = rf"(?i)</{name}\s*>"
            if name not in unclosed and (closing := _pattern(end_tag).search(line, tag.end())):
                return Span(start, closing.end(), max(role, Role.WORD))
            unclosed.add(name)
            if leads or tag.end() == len(line):  # else the sentence only speaks of the tag
                return self._block(line, start, end_tag, sure=leads and role is Role.BREAK)
        return Span(start, tag.end(), role)

    def _json(self, line: str, start: int) -> tuple[int, bool]:
        """How far the line reads as JSON, and whether that much is to be taken for it."""
        depth, at = self._json_depth, start
        continued, self._json_depth = depth > 0, 0
        while (at := _JSON_VALUES.match(line, at).end()) < len(line) and line[at] in "[]{}":
            depth += 1 if line[at] in "[{" else -1
            at += 1
            if not depth:
                return at, True
        is_json = _JSON_SIGN.search(line, start, at) is not None
        if at < len(line):
            return len(line) if is_json and line[at] == '"' else at, is_json
        # A bracket that ends a line and touches other marks is a face: :[
        if is_json or continued or line[start - 1 : start] in ("", " ", "\t", "(", "="):
            self._json_depth = depth
        return at, self._json_depth > 0


def spans_of(text: str) -> Iterator[Span]:
    """The spans of a whole text, none of which holds a line end.

    >>> [span[:2] for span in spans_of('pls run `ls` on {"u": 1}')]
    [(8, 12), (16, 24)]
    """
    scanner = Scanner()
    for line in re.finditer(r"([^\r\n]*)(?:\r\n?|\n|$)", text):
        for start, end, role in scanner.spans(line[1]):
            yield Span(line.start() + start, line.start() + end, role)


_pattern = lru_cache(re.compile)


def _end_of(optional: re.Pattern[str], line: str, start: int) -> int:
    match = optional.match(line, start)
    return match.end() if match else start
