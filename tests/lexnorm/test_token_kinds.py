import pytest
import regex

from lexnorm.text.tokens import _PATTERNS_BY_EXAMPLE, KIND_NUMBERS, Kind, Token, Tokenizer

EXAMPLES = [(kind, example) for kind, own in _PATTERNS_BY_EXAMPLE.items() for example in own]
RELEASED_KINDS = (
    "url address mention hashtag markup emoticon number digit code compound word abbreviation "
    "symbol"
)


@pytest.mark.parametrize(("kind", "example"), EXAMPLES)
def test_an_example_is_one_token_by_its_own_pattern(kind, example):
    assert Tokenizer().tokenize(example) == [Token(example, 0, len(example), kind)]
    own = _PATTERNS_BY_EXAMPLE[kind]
    assert next(each for each in own if regex.match(own[each], example)) == example


def test_the_kinds_keep_the_numbers_that_saved_models_have_learned():
    for number, name in enumerate(RELEASED_KINDS.split()):
        assert KIND_NUMBERS[Kind(name)] == number


def test_each_kind_has_a_number_of_its_own():
    assert sorted(KIND_NUMBERS[kind] for kind in Kind) == list(range(len(Kind)))
