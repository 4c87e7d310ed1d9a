import csv
from dataclasses import replace

import pytest

from pipeline.report.sweep import Run, compare_runs, comparison_csv, comparison_section


@pytest.fixture
def rows(words):
    good = replace(words, systems={"rerank": words.systems["rerank"]})
    poor = replace(words, systems={"rerank": {}, "mine": {}})
    return compare_runs(
        [
            Run("whole", {"size": 1}, [good], 100),
            Run("=1+1", {"size": -1, "@list": " -mt"}, [poor], 50),
            Run("again", {"size": -1}, [good], 50),
        ]
    )


def test_csv_has_numbers_and_no_formulas(rows):
    baseline, poor, new_system, same = csv.DictReader(comparison_csv(rows).splitlines())
    assert (baseline["value"], baseline["difference"]) == ("50.0", "")
    assert (poor["run"], poor["size"], poor["'@list"]) == ("'=1+1", "-1", "' -mt")
    assert poor["difference"] == "-50.0"
    assert float(poor["p_value"]) == pytest.approx(0.5, abs=0.04)
    assert new_system["p_value"] == ""
    assert (same["difference"], same["p_value"]) == ("0.0", "1.0")


def test_learning_curve_averages_seeds_and_keeps_other_settings_apart(words, tables):
    good = replace(words, systems={"rerank": words.systems["rerank"]})
    poor = replace(words, systems={"rerank": {}})
    grid = [
        (3, 1, 1, good),
        (3, 0.5, 1, good),
        (3, 0.5, 2, poor),
        (2, 1, 1, poor),
        (2, 0.5, 1, poor),
    ]
    runs = [
        Run(
            f"{order} {size} {seed}",
            {"order": order, "training_size": size, "seed": seed},
            [results],
            size,
        )
        for order, size, seed, results in grid
    ]
    assert tables(comparison_section(compare_runs(runs)))["data1_top1_curve"]["lines"] == {
        "rerank, order=3": [[0.5, 25], [1, 50]],
        "rerank, order=2": [[0.5, 0], [1, 0]],
    }


def test_other_gold_is_not_paired(words):
    runs = [Run("a", {}, [words]), Run("b", {}, [replace(words, gold=words.gold[:2])])]
    assert [row.against_baseline for row in compare_runs(runs)] == [None] * 4
