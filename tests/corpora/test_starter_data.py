from collections import Counter
from importlib.resources import files

import pytest

TAGS = [
    *("EXPN", "LSEQ", "ASWD", "MSPL"),
    *("NUM", "NORD", "NTEL", "NDIG", "NIDE", "NADDR", "NZIP", "NTIME", "NDATE", "NYER"),
    *("MONEY", "BMONEY", "PRCT", "SPLT", "SLNT", "PUNC", "FNSP", "URL", "NONE"),
    *("NRANGE", "NSCI", "PROF", "HTAG"),
]


def blocks(name):
    """The file's own rows, so that a lenient reader cannot hide a malformed line."""
    text = (files("corpora") / "starter" / name).read_text(encoding="utf-8")
    return [
        tuple(tuple(line.split("\t")) for line in block.split("\n"))
        for block in text.rstrip("\n").split("\n\n")
    ]


@pytest.fixture(scope="module")
def messages():
    return blocks("messages.norm")


@pytest.mark.parametrize("name", ["pairs.tsv", "messages.norm", "nsw.norm"])
def test_every_line_is_one_token_and_one_label(name):
    for block in blocks(name):
        for token, label in block:
            assert token.split() == [token]
            assert label == " ".join(label.split())


@pytest.mark.parametrize(("name", "least"), [("messages.norm", 900), ("nsw.norm", 450)])
def test_there_are_enough_messages_and_none_repeats(name, least):
    texts = [tuple(token for token, _ in block) for block in blocks(name)]
    assert len(set(texts)) == len(texts) >= least


def test_pairs_are_distinct_lower_case_one_word_changes():
    [pairs] = blocks("pairs.tsv")
    assert len(set(pairs)) == len(pairs) >= 1400
    for noisy, standard in pairs:
        assert noisy == noisy.lower() != standard
        assert standard.lower().split() == [standard]


def test_changes_keep_the_casing(messages):
    for message in messages:
        for raw, norm in message:
            if norm and raw != norm:
                assert raw.lower() != norm.lower()
                assert not raw.islower() or norm.islower()
                assert not raw[0].isupper() or norm[0].isupper()


def test_a_merge_joins_a_token_to_the_one_before(messages):
    merges = [
        (message, position)
        for message in messages
        for position, (_, norm) in enumerate(message)
        if not norm
    ]
    assert len(merges) >= 15
    for message, position in merges:
        assert position > 0
        first, whole = message[position - 1]
        assert first + message[position][0] == whole


def test_about_a_fifth_of_the_messages_are_clean(messages):
    clean = sum(all(raw == norm for raw, norm in message) for message in messages)
    assert 0.15 <= clean / len(messages) <= 0.25


@pytest.mark.parametrize(
    "word", ["2", "4", "u", "c", "r", "b", "y", "n", "its", "wit", "were", "ill", "bout", "cause"]
)
def test_hard_cases_have_both_readings(messages, word):
    kept = Counter(
        raw == norm for message in messages for raw, norm in message if raw.lower() == word
    )
    assert kept[True] >= 5
    assert kept[False] >= 5


def test_every_tag_has_enough_examples():
    counts = Counter(tag for sentence in blocks("nsw.norm") for _, tag in sentence if tag)
    assert sorted(counts) == sorted(TAGS)
    assert min(counts.values()) >= 25
    assert min(counts["EXPN"], counts["LSEQ"], counts["ASWD"]) >= 150
