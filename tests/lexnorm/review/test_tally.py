from collections import Counter

from lexnorm.review.tally import MOST_FINDINGS, Example, Finding, Tally


def test_ever_new_words_do_not_fill_memory_or_displace_a_common_one():
    tally = Tally()
    for batch in range(10):
        rare = {f"w{batch}-{number}": Finding(1) for number in range(MOST_FINDINGS // 4)}
        tally.add(Tally(counts=Counter(list(rare)), findings=rare | {"cust": Finding(2)}))
        assert len(tally.findings) <= MOST_FINDINGS
    assert tally.findings["cust"].count == 20


def test_the_examples_show_each_way_that_a_word_goes():
    finding = Finding()
    for number, form in enumerate(["your"] * 5 + ["you're", None]):
        finding.show(Example(str(number), "ur", "", form))
    assert {it.replacement for it in finding.examples} == {"your", "you're", None}
