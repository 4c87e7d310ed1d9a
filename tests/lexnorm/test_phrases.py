from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from nltk.translate.phrase_based import phrase_extraction

from lexnorm.translation.phrases import AlignedPair, LexicalTable, extract_phrases, score_phrases


def aligned(source, target, links):
    pairs = tuple((int(link[0]), int(link[1])) for link in links.split())
    return AlignedPair(tuple(source), tuple(target), pairs)


@st.composite
def aligned_pairs(draw):
    source, target = "abcdefg"[: draw(st.integers(1, 7))], "ABCDEFG"[: draw(st.integers(1, 7))]
    link = st.tuples(st.integers(0, len(source) - 1), st.integers(0, len(target) - 1))
    links = draw(st.sets(link, max_size=8))
    return AlignedPair(tuple(source), tuple(target), tuple(sorted(links)))


@settings(derandomize=True, deadline=None, max_examples=300)
@given(aligned_pairs(), st.integers(1, 7))
def test_phrases_are_those_of_nltk(pair, max_length):
    # nltk's own limit cuts phrases short, where Moses leaves them out.
    unlimited = phrase_extraction(" ".join(pair.source), " ".join(pair.target), pair.links, 0)
    phrases = [(tuple(source.split()), tuple(target.split())) for *_, source, target in unlimited]
    expected = Counter(phrase for phrase in phrases if max(map(len, phrase)) <= max_length)
    assert Counter(phrase[:2] for phrase in extract_phrases(pair, max_length)) == expected


def test_a_phrases_links_count_from_its_own_start():
    assert set(extract_phrases(aligned("ab", "XYZ", "00 12"), 2)) == {
        aligned("a", "X", "00"),
        aligned("a", "XY", "00"),
        aligned("b", "Z", "00"),
        aligned("b", "YZ", "01"),
    }


@pytest.mark.parametrize("pair", [aligned("", "X", ""), aligned("a", "", ""), aligned("", "", "")])
def test_a_pair_with_an_empty_side_has_no_phrases(pair):
    assert score_phrases([pair], LexicalTable([pair]), 3) == []


CORPUS = [
    aligned("a", "X", "00"),
    aligned("a", "X", "00"),
    aligned("a", "Y", "00"),
    aligned("ab", "X", "00 10"),
    aligned("bc", "YZ", "00"),
    aligned("d", "YW", "00"),
]


# Links: a-X 3, a-Y 1, b-X 1, b-Y 1, d-Y 1. Without a link: c, Z and W, once each.
@pytest.mark.parametrize(
    ("source", "target", "scores", "counts"),
    [
        ("a", "X", (2 / 3, 3 / 4, 2 / 3, 3 / 4), (3, 3, 2)),
        ("a", "Y", (1 / 4, 1 / 3, 1 / 3, 1 / 4), (4, 3, 1)),
        ("ab", "X", (1 / 3, 3 / 4 * 1 / 4, 1, (3 / 4 + 1 / 2) / 2), (3, 1, 1)),
        ("bc", "YZ", (1 / 2, 1 / 3 * 1, 1 / 2, 1 / 2 * 1 / 2), (2, 2, 1)),
    ],
)
def test_both_phrase_and_both_lexical_probabilities(source, target, scores, counts):
    table = {pair[:2]: pair for pair in score_phrases(CORPUS, LexicalTable(CORPUS), 2)}
    pair = table[tuple(source), tuple(target)]
    assert pair.scores == pytest.approx(scores)
    assert pair.counts == counts


def test_a_pair_keeps_its_commonest_alignment():
    corpus = [aligned("ab", "XY", links) for links in ("01 10", "00 11", "00 11")]
    (pair,) = (p for p in score_phrases(corpus, LexicalTable(corpus), 2) if len(p.source) == 2)
    assert pair.alignment == ((0, 0), (1, 1))
    assert pair.scores[1] == pytest.approx(2 / 3 * 2 / 3)
