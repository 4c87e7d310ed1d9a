import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpora.alignment import align_tokens


@pytest.mark.parametrize(
    ("raw", "corrected", "expected"),
    [
        ("c u 2moro", "See you tomorrow", "See|you|tomorrow"),
        ("im gonna go", "i'm going to go", "i'm|going to|go"),
        ("idk u", "i don't know you", "i don't know|you"),
        ("2 b or not", "to be or not", "to|be|or|not"),
        ("no thing left", "nothing left", "nothing||left"),
        ("i l o v e it", "i love it", "i|love||||it"),
        ("2 morrow then", "tomorrow then", "tomorrow||then"),
        ("the the end", "the end", "|the|end"),
        ("so um u go", "so you go", "so||you|go"),
        ("going store", "going to the store", "going|store"),
        ("thx u", "thanks , you .", "thanks|you"),
        ("me & u", "me and you", "me|and|you"),
        ("gone", "", ""),
    ],
)
def test_known_alignments(raw, corrected, expected):
    assert "|".join(align_tokens(raw.split(), corrected.split()).norm) == expected


tokens = st.lists(st.text("ab.é", min_size=1, max_size=3), max_size=20)


@settings(derandomize=True, deadline=None, max_examples=50, database=None)
@given(tokens, tokens)
def test_standard_forms_come_from_the_correction_in_order(raw, corrected):
    message = align_tokens(raw, corrected)
    remaining = iter(corrected)
    assert message.raw == tuple(raw)
    assert all(word in remaining for word in " ".join(message.norm).split())
