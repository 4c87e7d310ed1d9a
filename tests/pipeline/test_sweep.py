import csv
import json

import pytest


def comparison(lab, name):
    with (lab.work / name / "comparison.csv").open() as file:
        return list(csv.DictReader(file))


def test_a_sweep_shares_stages_and_ends_in_one_table(lab, reference):
    (lab.data / "more.tsv").write_text("hapy\thappy\nwite\twhite\n")
    command = ["sweep", *lab.options("small"), "--training-sizes", "1", "0.1"]
    command += ["--vary", "top", "10", "1", "--tests", "my data/more.tsv", "--workers", "2"]
    ran = lab.lexnorm(*command).ends().ran
    assert [label for label in ran if "Model" in label or "Vectors" in label] == [
        "GeneratorModel(sl)"
    ]

    rows = comparison(lab, "small-sweep")
    assert len(rows) == 4 * 2 * 3  # runs, test sets, systems
    by_run = {r["run"]: r for r in rows if (r["test_set"], r["system"]) == ("words", "sl")}
    baseline, same = by_run["top=10, training_size=1"], by_run["top=1, training_size=1"]
    figures = reference.results()[0]["words"]["tables"]["words_scores"]["rows"]
    assert float(baseline["value"]) == figures["sl"]["top1"]["value"]
    assert (baseline["p_value"], same["difference"], same["p_value"]) == ("", "0.0", "1.0")
    smaller = by_run["top=10, training_size=0.1"]
    gap = float(smaller["value"]) - float(baseline["value"])
    assert float(smaller["difference"]) == pytest.approx(gap, abs=1e-3)
    assert "Learning curve on more" in (lab.work / "small-sweep" / "comparison.html").read_text()

    assert lab.lexnorm(*command).ends().ran == []
    entries = lab.entries()
    lab.clean()
    assert lab.entries() == entries


def test_leaving_a_list_out_retrains_only_the_reranker(lab):
    (lab.data / "words.yaml").write_text("extends: whole.yaml\ntests: {sentences: off}\n")
    ran = lab.lexnorm("sweep", *lab.options("words"), "--leave-out", "mt21,mt22").ends().ran
    assert ran == ["Comparison", "RerankedWords(words)", "WordReranker"]
    assert {row["left_out"] for row in comparison(lab, "words-sweep")} == {"nothing", "mt21,mt22"}
    assert json.loads((lab.work / "words-sweep" / "results.json").read_bytes())["seeds"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--vary", "language_model.ordr", "2"], "unknown key 'ordr' (did you mean order?)"),
        (["--training-sizes", "1", "50"], "training_size: allowed: a share above 0, up to 1"),
        (["--aligners", "thot"], "no generator of"),
        (["--leave-out", "sl"], "'sl' feeds no ranker"),
    ],
)
def test_a_bad_sweep_is_refused_before_any_work(empty, options, message):
    assert message in empty.lexnorm("sweep", *empty.options("small"), *options).ends(1).last_line
    assert not empty.work.exists()
