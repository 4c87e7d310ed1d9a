import pytest

from lexnorm.text.casing import in_casing_of, with_spellings


@pytest.mark.parametrize(
    ("message", "replacement", "expected"),
    [
        ("can *U help", "you", "you"),
        ("Thank *U", "you", "you"),
        ("*U there", "you", "You"),
        ("ok . *U there", "you", "You"),
        ("@bob *U there", "you", "You"),
        ("I Love *U", "you", "You"),
        ("I LOVE *U", "you", "YOU"),
        ("GO *2 BED", "to", "TO"),
        ("*2 bed", "to", "to"),
        ("thx *PPL", "people", "PEOPLE"),
        ("*Iphne", "iPhone", "iPhone"),
        ("*IM here", "I'm", "I'M"),
    ],
)
def test_a_word(message, replacement, expected):
    assert cased(message, replacement) == expected


@pytest.mark.parametrize(
    ("message", "replacement", "expected"),
    [
        ("it is fine *IMO", "in my opinion", "in my opinion"),
        ("*IMO it is", "in my opinion", "In my opinion"),
        ("*IDK what", "I don't know", "I don't know"),
        ("IT IS FINE *IMO", "in my opinion", "IN MY OPINION"),
    ],
)
def test_an_acronym(message, replacement, expected):
    assert cased(message, replacement, acronym=True) == expected


def cased(message, replacement, **options):
    at = message[: message.index("*")].count(" ")
    return in_casing_of(message.replace("*", "").split(), at, at + 1, replacement, **options)


def test_each_word_gets_its_own_capitals():
    spellings = {"i": "I", "monday": "Monday", "o'neil": "O'Neil"}
    assert with_spellings("i think monday's o'neil is in", spellings) == (
        "I think Monday's O'Neil is in"
    )
