"""Rewrite a text's NSWs as they are said. The tag chooses among a token's possible readings."""

import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from corpora.message import fold_case
from lexnorm.nsw.classifier import Classifier
from lexnorm.nsw.context import Context, contexts
from lexnorm.nsw.lists.abbreviations import readings
from lexnorm.nsw.pieces import core_span, is_emoticon, line_spans, split_mixed
from lexnorm.nsw.spoken import calendar, numbers, quantities, words
from lexnorm.text.arguments import checked_texts

_Reader = Callable[[Context], str | None]

_BY_TAG: dict[str, tuple[_Reader, ...]] = {
    "LSEQ": (words.letters,),
    "EXPN": (words.abbreviation,),
    "NUM": (quantities.fraction, words.roman_cardinal),
    "NORD": (calendar.day, words.roman_ordinal),
    "NTEL": (quantities.digit_groups,),
    "NDIG": (quantities.digit_groups,),
    "NZIP": (quantities.digit_groups,),
    "NIDE": (quantities.identifier,),
    "NADDR": (quantities.identifier,),
    "NTIME": (calendar.time,),
    "NDATE": (calendar.date,),
    "NYER": (calendar.year,),
    "NRANGE": (quantities.span,),
    "URL": (words.address,),
    "HTAG": (words.hashtag,),
    "SLNT": (words.without_marks,),
}
# For a token with digits that its tag's readers don't fit. Most are sure from the spelling.
_BY_SPELLING: tuple[_Reader, ...] = (
    quantities.number,
    quantities.ordinal,
    quantities.money,
    quantities.percentage,
    calendar.decade,
    calendar.clock_time,
    calendar.full_date,
    quantities.fraction,
    quantities.power,
    quantities.dimensions,
    quantities.span,
    quantities.measure,
    quantities.identifier,
    words.hashtag,
)
_DIGIT = re.compile("[0-9¼-¾⅐-⅞]")
_RANGE = re.compile(r"([^-–]*[0-9][^-–]{0,2})[-–]([$£€]?[0-9][^-–]*)")
_PER_UNIT = re.compile(r"([$£€][^/]+)/([a-z]+)")
_SIGNS_IN_TOKENS = {"&": "and", "+": "plus", "=": "equals", "@": "at", "%": "percent", "~": "about"}
_LONGEST_READ_WHOLE = 300  # characters; this bounds the patterns' backtracking
_SENTENCE_OPENER_ZIPF = 5.8  # so common a word has its capital from opening a sentence


class Speaker:
    """Safe from many threads, and can be pickled."""

    def __init__(self, classifier: Classifier) -> None:
        self._classifier = classifier

    @classmethod
    def load(cls, model_path: str | Path | None = None) -> "Speaker":
        """From a model folder that has a classifier, by default the built-in `en`.

        >>> Speaker.load(model_path).speak("$5")
        'five dollars'
        """
        return cls(Classifier.load(model_path))

    def speak(self, text: str) -> str:
        """Everything that needs no other reading, spaces included, stays as it is.

        >>> Speaker(classifier).speak("we have  $5!")
        'we have  five dollars!'
        """
        return self.speak_many([text])[0]

    def speak_many(self, texts: Iterable[str]) -> list[str]:
        """As `speak` for each text, but faster.

        >>> Speaker(classifier).speak_many(["$5", "20%"])
        ['five dollars', 'twenty percent']
        """
        lines = [(text, line_spans(text)) for text in checked_texts(texts)]
        sentences = [[text[slice(*at)] for at in line] for text, own in lines for line in own]
        said = (reading for sentence in self.speak_tokens(sentences) for reading in sentence)
        spoken = []
        for text, own in lines:
            pieces, done = [], 0
            for start, end in (span for line in own for span in line):
                pieces += [text[done:start], next(said)]
                done = end
            spoken.append("".join(pieces) + text[done:])
        return spoken

    def speak_tokens(self, sentences: Sequence[Sequence[str]]) -> list[list[str]]:
        """A reading for each token, with the punctuation that was attached to it.

        >>> Speaker(classifier).speak_tokens([["only", "$5!"]])
        [['only', 'five dollars!']]
        """
        return [
            [
                self._speak_token(token, place, tag.tag)
                for token, place, tag in zip(
                    tokens, contexts(tokens, range(len(tokens))), tags, strict=True
                )
            ]
            for tokens, tags in zip(
                sentences, self._classifier.classify_tokens(sentences), strict=True
            )
        ]

    def _speak_token(self, token: str, place: Context, tag: str) -> str:
        start, end = core_span(token)
        opening, core, closing = token[:start], token[start:end], token[end:]
        place = place._replace(token=core)
        if words.is_sure_unit(place):
            tag = "EXPN"
        reading = quantities.magnitude(place) or words.lone_sign(place) or self._read(place, tag)
        is_initial = tag == "LSEQ" and len(core) == 1
        if reading == core and not is_initial:
            return token
        if re.fullmatch("[0-9]['’][0-9]+", core):  # the inch mark
            closing = closing.removeprefix('"').removeprefix("”")
        has_own_period = tag in ("EXPN", "LSEQ") or core.lower().endswith(".m")
        ends_sentence = closing[1:2] not in tuple(",;:!?") and self._ends(place)
        if has_own_period and not ends_sentence and not closing.startswith(".."):
            closing = closing.removeprefix(".")
        if ")" in core and ")" not in reading:  # `(555)123-4567`
            opening = opening.removesuffix("(")
        return opening + reading + closing

    def _ends(self, place: Context) -> bool:
        """Whether an abbreviation's period also ends the sentence."""
        if not place.after:
            return True
        following = place.after[0]
        is_title = "title" in readings(place.token) and not place.word_before[:1].isupper()
        is_common = self._classifier.dictionary.zipf(fold_case(following)) > _SENTENCE_OPENER_ZIPF
        is_common = is_common and len(place.token) > 1  # initials come in rows
        return following[:1].isupper() and is_common and not is_title

    def _read(self, place: Context, tag: str) -> str:
        token = place.token
        has_digit = _DIGIT.search(token) is not None
        if is_emoticon(token) or not (tag or has_digit):
            return token
        if len(token) > _LONGEST_READ_WHOLE:
            return re.sub("[0-9]+", lambda run: f" {numbers.digits(run[0])} ", token).strip()
        for reader in (*_BY_TAG.get(tag, ()), *(_BY_SPELLING if has_digit else ())):
            if reading := reader(place):
                return reading
        if has_digit:
            return self._read_joined(place) or self._read_parts(token)
        return self._read_parts(token) if tag == "SPLT" else token

    def _read_joined(self, place: Context) -> str | None:
        """Tokens made of others that have readings: `$5/hr`, `9am-5pm`, `$10-20`, `5-10%`."""
        if match := _PER_UNIT.fullmatch(place.token):
            unit = quantities.unit(match[2], several=False) or match[2]
            return f"{self._read(Context.alone(match[1]), 'MONEY')} per {unit}"
        if not (match := _RANGE.fullmatch(place.token)):
            return None
        low, high = match.groups()
        if low[0] in "$£€":  # the currency is said once, last
            low, high = low[1:], low[0] + high.lstrip("$£€")
        said_high = self._read(place._replace(token=high, before=()), "NUM")
        return f"{self._read(Context.alone(low), 'NUM')} to {said_high}"

    def _read_parts(self, token: str) -> str:
        """`ITV3` is `I T V three`. Without digits or initials, as in `YouTube`, nothing changes."""
        parts = [token[start:end] for start, end in split_mixed(token)]
        (tags,) = self._classifier.classify_tokens([parts])
        said = [_read_part(part, tag.tag) for part, tag in zip(parts, tags, strict=True)]
        if said == parts:
            return token
        return " ".join(part for part in said if part not in tuple("-–_/#"))


def _read_part(part: str, tag: str) -> str:
    place = Context.alone(part)
    if re.fullmatch("[0-9]+", part):
        return numbers.in_pairs(part)
    if _DIGIT.search(part):
        whole = next(filter(None, (reader(place) for reader in _BY_SPELLING)), None)
        return whole or " ".join(map(numbers.in_pairs, re.findall("[0-9]+", part))) or part
    is_initials = tag == "LSEQ" or (part.isupper() and len(part) <= 2)
    return (is_initials and words.letters(place)) or _SIGNS_IN_TOKENS.get(part, part)
