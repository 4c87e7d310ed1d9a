"""Whatever surrounds them, no digit is left and no sign, amount or unit is dropped."""

import regex
from hypothesis import given, settings
from hypothesis import strategies as st

from lexnorm.nsw.pieces import is_emoticon
from lexnorm.nsw.spoken.numbers import cardinal

PIECES = [
    *"0159$£₮%.,:/-–#'\"x ()[]+=^°½²⑤٣_@",
    *("12", "000", "pm", "th", "km", "May", " ", "BC", "&#53;", "No.", "www.", "s", "T", "m"),
]
UNITS = {
    **{"kg": "kilogram", " km": "kilometer", "%": "percent", "°C": "Celsius", "€": "euro"},
    **{" mph": "per hour", " m²": "square meter", "GB": "gigabyte", " EUR": "euro"},
}
CURRENCIES = {"$": "dollar", "£": "pound", "€": "euro", "¥": "yen", "US$": "dollar", "₮": "tugrik"}
FRAMES = [
    *("{}", "It was {}.", "({})", "“{}”, she said", "from {} to 7", "about:{}", "{}/day", "*{}*"),
    *("in May {} came", "{}-ish", "cost={}", "{} + 2 = 9", "{}, {}", "so...{}!", "call {}"),
]
examples = settings(max_examples=200, derandomize=True, deadline=None)
signs = st.sampled_from(["", "-", "−", "–"])
# None is said in pairs, so the words for each are the same in any reading.
values = st.sampled_from([2, 13, 47, 99, 5000])
frames = st.sampled_from(FRAMES)


@examples
@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_no_digit_is_left_but_in_an_emoticon(speaker, text):
    tokens = speaker.speak(text + "1").split()
    assert [t for t in tokens if regex.search(r"\p{N}", t) and not is_emoticon(t)] == []


def assert_said(speaker, frame, written, sign, expected):
    spoken = speaker.speak(frame.replace("{}", written))
    assert [word for word in [*expected, *["minus"] * bool(sign)] if word not in spoken] == []


@examples
@given(frames, signs, values, st.sampled_from(list(UNITS)), st.sampled_from(["", "-60"]))
def test_a_measure_keeps_its_sign_value_and_unit(speaker, frame, sign, value, unit, upper):
    expected = [cardinal(str(value)), UNITS[unit], "sixty" * bool(upper)]
    assert_said(speaker, frame, f"{sign}{value}{upper}{unit}", sign, expected)


@examples
@given(
    frames,
    signs,
    values,
    st.sampled_from(list(CURRENCIES)),
    st.sampled_from(["{s}{c}{v}", "{c}{s}{v}", "{s}{c}{v}-60", "{s}{c}{v}–{c}60"]),
    st.sampled_from(["", " million", "m"]),
)
def test_money_keeps_its_sign_value_and_currency(speaker, frame, sign, value, sign_of, form, big):
    written = form.format(s=sign, c=sign_of, v=value) + big
    expected = [cardinal(str(value)), CURRENCIES[sign_of], "million" * bool(big)]
    assert_said(speaker, frame, written, sign, expected)
