"""Readings of amounts, measures and codes. Each is None for a token that it doesn't fit."""

import re

from lexnorm.nsw.context import Context
from lexnorm.nsw.lists.abbreviations import readings
from lexnorm.nsw.spoken import numbers
from lexnorm.nsw.spoken.numbers import NUMBER, SIGNED

# One and several of the unit, then of its hundredth.
_CURRENCIES = {
    "$": ("dollar", "dollars", "cent", "cents"),
    "£": ("pound", "pounds", "penny", "pence"),
    "€": ("euro", "euros", "cent", "cents"),
    "₹": ("rupee", "rupees", "paisa", "paise"),
    "¥": ("yen", "yen"),
    "₩": ("won", "won"),
    "¢": ("cent", "cents"),
}
_COUNTRIES = {"US": "U S", "A": "Australian", "AU": "Australian", "C": "Canadian", "CA": "Canadian"}
_MAGNITUDES = {
    **dict.fromkeys(["k", "thousand"], "thousand"),
    **dict.fromkeys(["m", "mn", "mln", "million"], "million"),
    **dict.fromkeys(["b", "bn", "billion"], "billion"),
    **dict.fromkeys(["tn", "trillion"], "trillion"),
}
_SIGN = f"[{''.join(_CURRENCIES)}]"
_AMOUNT = re.compile(
    rf"(?P<minus>[-−])?(?P<country>[A-Z]{{0,3}})(?P<sign>{_SIGN})(?P<number>{NUMBER})"
    rf"(?P<magnitude>(?i:{'|'.join(_MAGNITUDES)}))?",
    re.ASCII,
)
_COMPASS = {"N": "north", "S": "south", "E": "east", "W": "west"}
_SUPERSCRIPTS = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")


def number(place: Context) -> str | None:
    if re.fullmatch("0[0-9]+", place.token):
        return numbers.digits(place.token)
    return numbers.decimal(place.token) if re.fullmatch(SIGNED, place.token) else None


def ordinal(place: Context) -> str | None:
    match = re.fullmatch("(?ai)([0-9][0-9,]*)(?:st|nd|rd|th)(s?)", place.token)
    return match and numbers.ordinal(match[1].replace(",", "")) + match[2].lower()


def fraction(place: Context) -> str | None:
    token = numbers.with_plain_fractions(place.token)
    if not (match := re.fullmatch("(?:([0-9]+)[- ])?([0-9]{1,3})/([0-9]{1,3})", token)):
        return None
    whole, numerator, denominator = match.groups()
    if int(numerator) >= int(denominator) or token == "9/11":  # `24/7`, `50/50`
        return None
    part = numbers.fraction(numerator, denominator)
    if not whole and not place.word_before.isdecimal():
        return part
    added = "and " + re.sub("^one (?!e)", "a ", part)
    return f"{numbers.cardinal(whole)} {added}" if whole else added


def percentage(place: Context) -> str | None:
    match = re.fullmatch(rf"({SIGNED})%", place.token)
    return match and f"{numbers.decimal(match[1])} percent"


def money(place: Context) -> str | None:
    """Before `million` the currency is left out: `magnitude` says it."""
    if not (match := _AMOUNT.fullmatch(re.sub(rf"^({NUMBER})({_SIGN})$", r"\2\1", place.token))):
        return None
    minus, amount = "minus " * bool(match["minus"]), numbers.decimal(match["number"])
    names = _currency(match)
    if match["magnitude"]:
        return f"{minus}{amount} {_MAGNITUDES[match['magnitude'].lower()]} {names[1]}"
    if place.word_after.lower() in _MAGNITUDES:
        return minus + amount
    whole, _, cents = match["number"].partition(".")
    if len(cents) != 2 or len(names) == 2:
        return f"{minus}{amount} {names[amount != 'one']}"
    units, hundredths = numbers.decimal(whole or "0"), numbers.cardinal(cents)
    parts = [f"{units} {names[units != 'one']}"] if units != "zero" or cents == "00" else []
    if cents != "00":
        parts.append(f"{hundredths} {names[2 + (hundredths != 'one')]}")
    return minus + " and ".join(parts)


def magnitude(place: Context) -> str | None:
    """The `billion` of `$3 billion` is `billion dollars`."""
    name = _MAGNITUDES.get(place.token.lower())
    match = _AMOUNT.fullmatch(place.word_before) if name else None
    return f"{name} {_currency(match)[1]}" if match and not match["magnitude"] else None


def _currency(amount: re.Match[str]) -> list[str]:
    country = _COUNTRIES.get(amount["country"], " ".join(amount["country"]))
    one, several, *hundredth = _CURRENCIES[amount["sign"]]
    return [f"{country} {one}".strip(), f"{country} {several}".strip(), *hundredth]


def unit(spelling: str, several: bool) -> str | None:
    """Also of a ratio, such as `km/h`."""
    names = [readings(part).get("unit") for part in spelling.split("/")]
    known = [name for name in names if name]
    if len(known) < len(names):
        return None
    return " per ".join([known[0][-1 if several else 0], *(name[0] for name in known[1:])])


def measure(place: Context) -> str | None:
    if match := re.fullmatch("([0-9])['’′]([0-9]{1,2})[\"”″]?", place.token):
        return f"{numbers.cardinal(match[1])} foot {numbers.cardinal(match[2])}"
    if not (match := re.fullmatch(rf"({SIGNED})(-?)([^0-9].*)", place.token)):
        return None
    amount, hyphen, spelling = match.groups()
    if spelling[0] == "°" and spelling[1:] in _COMPASS:
        return f"{numbers.decimal(amount)} degrees {_COMPASS[spelling[1:]]}"
    # `4K`, `5G` and `221B` are names.
    if spelling.isupper() and len(spelling) == 1 and spelling not in "VWL":
        return None
    if spelling[0] == "/":
        name = unit(spelling[1:], several=False)
        return name and f"{numbers.decimal(amount)} per {name}"
    is_attribute = hyphen or (place.word_before.lower() in ("a", "an") and place.word_after)
    name = unit(spelling, several=amount != "1" and not is_attribute)
    return name and f"{numbers.decimal(amount)} {name}"


def power(place: Context) -> str | None:
    token = re.sub("[⁻⁰¹²³⁴-⁹]+$", lambda raised: "^" + raised[0], place.token, count=1)
    pattern = rf"({SIGNED})(\^|[eE]|[x×X*]10\^)({SIGNED})"
    if not (match := re.fullmatch(pattern, token.translate(_SUPERSCRIPTS))):
        return None
    base = numbers.decimal(match[1]) + ("" if match[2] == "^" else " times ten")
    return f"{base} to the power of {numbers.decimal(match[3].lstrip('+'))}"


def dimensions(place: Context) -> str | None:
    if not re.fullmatch(rf"{NUMBER}(?:[x×]{NUMBER})+", place.token):
        return None
    return " by ".join(map(numbers.decimal, re.split("[x×]", place.token)))


def span(place: Context) -> str | None:
    """Ranges, scores and ratios of plain numbers: `3-5`, `1914–18`, `16:9`."""
    if match := re.fullmatch("((?:1[0-9]|20)[0-9]{2})[-–—/]([0-9]{2}|[12][0-9]{3})", place.token):
        return f"{numbers.in_pairs(match[1])} to {numbers.in_pairs(match[2])}"
    if not (match := re.fullmatch(rf"({NUMBER})[-–—:]({NUMBER})", place.token)):
        return None
    return f"{numbers.decimal(match[1])} to {numbers.decimal(match[2])}"


def digit_groups(place: Context) -> str | None:
    """Phone numbers and codes, with a comma for the pause between groups."""
    if not re.fullmatch(r"\+?[0-9][-–.()0-9]*", place.token):
        return None
    groups = re.findall("[0-9]+", place.token)
    said = [
        "eight hundred" if group == "800" and len(groups) > 2 else numbers.digits(group)
        for group in groups
    ]
    return "plus " * place.token.startswith("+") + ", ".join(said)


def identifier(place: Context) -> str | None:
    """House and model numbers, versions and network addresses."""
    if re.fullmatch("[0-9]+", place.token):
        return numbers.in_pairs(place.token)
    if re.fullmatch(r"[0-9]+(?:\.[0-9]+){2,}", place.token):
        return " dot ".join(map(numbers.in_pairs, place.token.split(".")))
    return digit_groups(place) if place.token.count("-") > 1 else None
