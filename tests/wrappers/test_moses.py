from hypothesis import example, given, settings
from hypothesis import strategies as st

from wrappers.moses import PhrasePair, read_phrase_table, write_phrase_table

symbols = st.text(min_size=1, max_size=4) | st.sampled_from(["|||", "&amp;", "&#32;", "[X]"])
phrases = st.lists(symbols, min_size=1, max_size=3).map(tuple)


def test_the_layout_is_that_of_moses(tmp_path):
    pair = PhrasePair(("f", "|"), ("ph", "'"), (0.5, 0.25, 1.0, 0.125), ((0, 0), (1, 1)), (4, 2, 2))
    write_phrase_table([pair], tmp_path / "table")
    assert (tmp_path / "table").read_text(encoding="utf-8") == (
        "f &#124; ||| ph &apos; ||| 0.5 0.25 1.0 0.125 ||| 0-0 1-1 ||| 4 2 2\n"
    )


@settings(derandomize=True, deadline=None)
@given(source=phrases, target=phrases)
@example(source=(" ", "\n", "\x85", "\u2028"), target=("\ud800", "\0", " ||| "))
def test_any_symbol_stays_text(tmp_path_factory, source, target):
    path = tmp_path_factory.getbasetemp() / "phrase-table"
    table = [PhrasePair(source, target, (1 / 3, 1e-9, 1.0, 0.1), ((0, 0),), (3, 1, 1))]
    write_phrase_table(table, path)
    assert read_phrase_table(path) == table
