"""The ways to say a number. Arguments are strings of ASCII digits."""

import re
import unicodedata
from functools import lru_cache

NUMBER = r"(?:(?:[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+)(?:\.[0-9]+)?|\.[0-9]+)"
SIGNED = rf"[-−+]?{NUMBER}"
SUPERSCRIPTS = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
_LONGEST_CARDINAL = 15  # digits; nobody says quadrillions
_SIGNS = {"-": "minus ", "−": "minus ", "+": "plus "}
_DENOMINATORS = {"2": ("half", "halves"), "4": ("quarter", "quarters")}
_ROMAN = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100, "D": 500, "M": 1000}
# Written out here, since importing inflect takes seconds, and its engine serves one thread only.
_SMALL = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen"),
    "nineteen",
)
_TENS = ("", "", "twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_SCALES = {10**12: "trillion", 10**9: "billion", 10**6: "million", 1000: "thousand", 100: "hundred"}
# The last letters of a cardinal, and what they become. Any other ending takes `th`.
_ORDINAL_ENDINGS = {
    **{"one": "first", "two": "second", "three": "third"},
    **{"ve": "fth", "eight": "eighth", "nine": "ninth", "y": "ieth"},
}
_CACHED_NUMBERS = 10_000  # bounded, so that memory stays flat on a long input


@lru_cache(_CACHED_NUMBERS)
def cardinal(number: str) -> str:
    if len(number) > _LONGEST_CARDINAL:
        return digits(number)
    return _in_words(int(number or 0))


def _in_words(value: int) -> str:
    for scale, name in _SCALES.items():
        if value >= scale:
            count, rest = divmod(value, scale)
            return f"{_in_words(count)} {name}" + (f" {_in_words(rest)}" if rest else "")
    if value < len(_SMALL):
        return _SMALL[value]
    tens, ones = divmod(value, 10)
    return _TENS[tens] + (f"-{_SMALL[ones]}" if ones else "")


def ordinal(number: str) -> str:
    words = cardinal(number)
    for ending, changed in _ORDINAL_ENDINGS.items():
        if words.endswith(ending):
            return words.removesuffix(ending) + changed
    return words + "th"


def digits(number: str) -> str:
    return " ".join(map(cardinal, number))


def decimal(number: str) -> str:
    """For anything that matches SIGNED."""
    whole, _, places = number.lstrip("-−+").replace(",", "").partition(".")
    words = [cardinal(whole)] if whole else []
    return _SIGNS.get(number[0], "") + " ".join(words + ["point", digits(places)] * bool(places))


def two_places(number: str) -> str:
    """Minutes, or the end of a year: `05` is `oh five`."""
    return f"oh {cardinal(number)}" if number[0] == "0" else cardinal(number)


def in_pairs(number: str) -> str:
    """As years, house numbers and model numbers are said: `1905`, `747`, `2000`."""
    if number == "00":
        return "oh oh"
    if number[0] == "0":
        return two_places(number) if len(number) == 2 else digits(number)
    if len(number) > 4:
        return digits(number)
    if len(number) < 3 or re.fullmatch(".00.", number):
        return cardinal(number)
    head, tail = number[:-2], number[-2:]
    return f"{cardinal(head)} {'hundred' if tail == '00' else two_places(tail)}"


def plural(words: str) -> str:
    """`nineteen ninety` gives `nineteen nineties`."""
    return re.sub("(?<![aeiou])y$", "ie", words) + ("es" if words.endswith(("x", "s")) else "s")


def fraction(numerator: str, denominator: str) -> str:
    if denominator.lstrip("0") in ("", "1"):
        return f"{cardinal(numerator)} over {cardinal(denominator)}"
    part = re.sub("^one (?=\\w+$)", "", ordinal(denominator))  # `three hundredths`
    one, several = _DENOMINATORS.get(denominator, (part, part + "s"))
    return f"{cardinal(numerator)} {one if numerator == '1' else several}"


def with_plain_fractions(token: str) -> str:
    """`1½` is `1 1/2`."""

    def written_out(match: re.Match[str]) -> str:
        return match[1] + " " * bool(match[1]) + unicodedata.normalize("NFKD", match[2])

    return re.sub("([0-9]?)([¼-¾⅐-⅞])", written_out, token).replace("⁄", "/")


def from_roman(numeral: str) -> str:
    values = [_ROMAN[letter] for letter in numeral]
    following = [*values[1:], 0]
    return str(sum(-one if one < two else one for one, two in zip(values, following, strict=True)))
