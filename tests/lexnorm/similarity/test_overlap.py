from difflib import SequenceMatcher

from hypothesis import example, given, settings
from hypothesis import strategies as st
from rapidfuzz.distance import LCSseq

from lexnorm.similarity.overlap import MAX_WORD_LENGTH, Overlaps


@settings(derandomize=True, deadline=None)
@given(
    st.text("abéx", min_size=1, max_size=64),
    st.lists(st.text("abéy", min_size=1, max_size=MAX_WORD_LENGTH), min_size=1, max_size=5),
)
@example("a" * 64, ["a" * MAX_WORD_LENGTH])
def test_against_difflib_and_rapidfuzz(token, words):
    overlaps = Overlaps(words)
    substrings = [SequenceMatcher(None, token, word).find_longest_match().size for word in words]
    assert overlaps.longest_substrings(token).tolist() == substrings
    assert list(overlaps.longest_subsequences(token)) == [
        LCSseq.similarity(token, w) for w in words
    ]
