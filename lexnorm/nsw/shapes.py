"""Features of a token's spelling alone."""

import math

import regex

_DAY, _MONTH = r"(?:0?[1-9]|[12]\d|3[01])", r"(?:0?[1-9]|1[0-2])"
_NUMBER = r"(?:\d[\d,]*(?:\.\d+)?|\.\d+)"
_MONTH_NAME = "(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
ROMAN = r"(?=[IVXL])L?X{0,3}(?:IX|IV|V?I{0,3})|XL(?:IX|IV|V?I{0,3})"
_WHOLE = {
    "all digits": r"\d+",
    "all letters": r"\p{L}+",
    "all upper case": r"\p{Lu}+",
    "capitalized": r"\p{Lu}\p{Ll}+(?:['’]s?)?",
    "capitals with s": r"\p{Lu}{2,}['’]?s",
    "dotted letters": r"(?:\p{L}\. ?)+\p{L}",
    "only signs": r"[^\p{L}\p{N}]+",
    "only stops": r"[.…!?]+|--+",
    "one repeated character": r"(.)\1+",
    "roman numeral": ROMAN,
    "number": rf"[-−+]?{_NUMBER}",
    "thousands commas": r"\d{1,3}(?:,\d{3})+(?:\.\d+)?",
    "fraction": r"[1-7]/(?:[2-8]|16)|\d*\p{No}",
    "like a year": r"1\d{3}|20[0-4]\d",
    "like a decade": r"['’]?\d{1,3}0['’]?s|['’]\d\d",
    "like a day": _DAY,
    "like an ordinal": r"\d[\d,]*(?i:st|nd|rd|th)",
    "like a clock": r"(?:[01]?\d|2[0-4])[:.][0-5]\d(?::[0-5]\d)?(?: ?\p{L}[\p{L}.]{0,3})?",
    "with am or pm": r"[\d:.]+ ?(?i:[ap]\.?m)",
    "like a date": rf"{_DAY}([-–/.]){_DAY}\1(?:\d\d){{1,2}}|\d{{4}}([-–/.]){_MONTH}\2{_DAY}",
    "day and month": rf"{_DAY}[-/.]{_MONTH}|{_MONTH}[-/.]{_DAY}",
    "like a range": rf"\p{{Sc}}?{_NUMBER}[-–—]\p{{Sc}}?{_NUMBER}%?",
    "span of years": r"(?:1\d|20)\d\d[-–/]\d{1,4}",
    "like a phone number": r"(?:\+?\d{1,3}[- .])?(?:\(?\d{3}\)?[- .]?)?\d{3}[- .]\d{4}|\+\d+",
    "like a zip code": r"\d{5}(?:-\d{4})?",
    "like an amount": rf"\p{{Lu}}{{0,3}}\p{{Sc}}{_NUMBER}(?i:k|m|bn?)?|{_NUMBER}\p{{Sc}}",
    "like a percentage": rf"[-−+]?{_NUMBER} ?%",
    "like a power": rf"[-−]?{_NUMBER}(?:[eE][-−+]?\d+|[x×X*]10[-−^]*\d+|\^[-−]?\d+)",
    "digits then letters": rf"{_NUMBER}[- ]?°?\p{{L}}+",
    "letters then digits": r"\p{L}+-?\d+\p{L}?",
    "like a hashtag": r"#\w*\p{L}.*",
    "like a mention": r"@\w+",
    "masked word": r"\p{L}+[*#@$!%]+\p{L}*|\p{L}+(?:[*#@$!%]+\p{L}+)+",
    "marked word": r"([*_~]+).*\p{L}.*\1",
}
_ANYWHERE = {
    "has vowel": r"(?i)[aeiouyà-æè-ïò-öù-ý]",
    "starts with vowel": r"(?i)^[aeiou]",
    "ends with vowel": r"(?i)[aeiouy]$",
    "ends with s": r"s$",
    "odd start": r"(?i)^(?![cgpstw]h|[bcfgps]l|[bcdfgptw]r|s[ckmnptqw]|[td]w|kn)[^\Waeiouy\d]{2}",
    "odd end": r"(?i)[b-df-hj-np-tv-xz][bcfjlmnqrvwxz]$",
    "four consonants": r"(?i)[b-df-hj-np-tv-xz]{4}",
    "inner capital": r"\p{Ll}\p{Lu}",
    "leading zero": r"^0\d",
    "ends in 00": r"00$",
    "tripled letter": r"(?i)(\p{L})\1\1",
    "doubled last letter": r"(\p{L})\1$",
    "not Latin": r"[^\P{L}\p{Latin}]",
    "Greek": r"\p{Greek}",
    "accented": r"[^\P{Latin}a-zA-Z]",
    "emoji": r"\p{Extended_Pictographic}",
    "currency sign": r"\p{Sc}",
    "month name": rf"\b{_MONTH_NAME}",
    "magnitude": r"illion",
    "like an address": r"://|^www\.|\w@\w|\w\.(?:com|org|net|edu|gov|io|co|uk)\b|^[~.]?/\w+/|:\\",
    **{f"has {name}": pattern for name, pattern in [("space", " "), ("apostrophe", "['’]")]},
    **{f"has {sign}": regex.escape(sign) for sign in ".,:/-–%#@*&+_(^°×"},
}
_TESTS = [(name, regex.compile(pattern).fullmatch) for name, pattern in _WHOLE.items()] + [
    (name, regex.compile(pattern).search) for name, pattern in _ANYWHERE.items()
]
_DIGITS = regex.compile("[0-9]+")
_RUN = regex.compile(r"(.)\1+")


def spelling_features(token: str) -> dict[str, float]:
    values = {name: 1.0 for name, test in _TESTS if test(token)}
    pattern = shape(token)
    numbers = _DIGITS.findall(token)
    letters = pattern.count("a") + pattern.count("A")
    values |= {
        "length": len(token),
        "capitals": pattern.count("A"),
        "small letters": pattern.count("a"),
        "digits": pattern.count("0"),
        "signs": len(pattern) - letters - pattern.count("0"),
        "groups of digits": len(numbers),
        "share of vowels": sum(map(token.lower().count, "aeiou")) / max(letters, 1),
    }
    if numbers:
        values["log of first number"] = math.log10(1 + int(numbers[0]))
        values["log of last number"] = math.log10(1 + int(numbers[-1]))
        values["numbers rise"] = int(numbers[-1]) > int(numbers[0])
    return {name: value for name, value in values.items() if value}


def shape(token: str) -> str:
    """`Win95` is `Aaa00`."""
    return "".join(
        "0" if sign.isdigit() else "A" if sign.isupper() else "a" if sign.isalpha() else sign
        for sign in token
    )


def outline(token: str) -> str:
    """`Win95` is `Aa0`."""
    return _RUN.sub(r"\1", shape(token))
