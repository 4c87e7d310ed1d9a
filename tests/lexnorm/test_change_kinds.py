import pytest

from lexnorm.text.change_kinds import kind_of_change
from lexnorm.text.changes import skipped_kinds

PAIRS = {
    "spelling": "recieve>receive, dont>don't, alot>a lot, its>it's, there>their, to>too, of>have, "
    "teh>the, some thing>something, untill>until, goverment>government, hell>he'll, i>I, "
    "asistant>assistant",
    "informal": "u>you, 2moro>tomorrow, THX>THANKS, sooo>so, gonna>going to, cause>because, "
    "ur>you're, 2>to, hikin>hiking, bigga>bigger, sprdsht>spreadsheet, fuckin>fucking",
    "acronym": "idk>I don’t know, ty>thank you, nvm>never mind, ofc>of course, cya>see you, "
    "wdym>what do you mean, tbhhh>to be honest, wfa>work from anywhere",
    "profanity": "af>as fuck, WTF>WHAT THE FUCK, sh*t>shit, lmao>laughing my ass off, bs>bullshit",
}


@pytest.mark.parametrize(
    ("pair", "kind"), [(pair, kind) for kind in PAIRS for pair in PAIRS[kind].split(", ")]
)
def test_english_changes(pair, kind):
    assert kind_of_change(*pair.split(">")) == kind


@pytest.mark.parametrize(
    ("original", "replacement", "language", "kind"),
    [
        ("hel", "hell", "de", "spelling"),
        ("tambien", "también", "es", "spelling"),
        ("tqm", "te quiero mucho", "es", "acronym"),
        ("yg", "yang", "id", "informal"),
        ("x", "", "it", "informal"),
    ],
)
def test_other_languages(original, replacement, language, kind):
    assert kind_of_change(original, replacement, language) == kind


@pytest.mark.parametrize(
    ("choice", "skipped"),
    [
        ({}, {"profanity"}),
        ({"also": ["profanity"]}, set()),
        ({"only": "spelling, profanity"}, {"informal", "acronym"}),
        ({"only": ["spelling"], "also": ["acronym"]}, {"informal", "profanity"}),
        ({"also": ["profanity"], "skip": ["profanity"]}, {"profanity"}),
    ],
)
def test_the_users_choice_goes_over_the_models(choice, skipped):
    assert skipped_kinds(["profanity"], **choice) == skipped


def test_an_unknown_kind_is_named():
    with pytest.raises(ValueError, match=r"'typo'.*spelling, informal"):
        skipped_kinds(only=["typo"])
