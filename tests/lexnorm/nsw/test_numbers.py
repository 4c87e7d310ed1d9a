import random

import inflect

from lexnorm.nsw.spoken.numbers import cardinal, ordinal


def test_numbers_are_spelled_as_inflect_spells_them():
    engine, pick = inflect.engine(), random.Random(1).choices
    longer = ["".join(pick("0000123456789", k=size)) for size in range(1, 16) for _ in range(50)]
    for number in [*map(str, range(1100)), *longer]:
        expected = engine.number_to_words(number, andword="").replace(",", "")
        assert (cardinal(number), ordinal(number)) == (expected, engine.ordinal(expected))
