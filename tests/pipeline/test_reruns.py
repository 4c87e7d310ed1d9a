"""A change reruns exactly what it affects, and `lexnorm status` says so beforehand."""

import os
import shutil
from pathlib import Path

import pytest

import pipeline

LISTS = [f"TestLists({name}, words)" for name in ("sc", "sl", "ucs")]


def copy_of_the_code(lab):
    code = lab.folder / "code"
    for package in ("corpora", "lexnorm", "pipeline", "tools", "wrappers"):
        shutil.copytree(Path(pipeline.__file__).parents[1] / package, code / package)
    return code


def test_touched_and_moved_files_rerun_nothing(lab, reference):
    (lab.data / "elsewhere").mkdir()
    (lab.data / "train.norm").rename(lab.data / "elsewhere" / "train.norm")
    lab.append("small.yaml", "# a comment\n")
    experiment = lab.data / "small.yaml"
    experiment.write_text(experiment.read_text().replace("train.norm", "elsewhere/train.norm"))
    for path in (*lab.data.rglob("*"), *lab.work.rglob("*")):
        os.utime(path)
    assert lab.status() == {}
    run = lab.luigi().ends()
    assert run.ran == []
    assert "sl: sequence labelling" in run.output
    assert lab.results() == reference.results()


def test_a_new_training_pair_spares_the_vectors_and_changing_back_reuses_all(lab, reference):
    original = (lab.data / "pairs.tsv").read_text()
    lab.append("pairs.tsv", "lite\tlight\n")
    expected = ["GeneratorModel(sl)", "LabelledData(train, pairs.tsv)", "Report", "SavedModel"]
    expected += ["Scores(words)", "TestLists(sl, words)", "TrainingData"]
    entries = lab.entries()
    status = lab.status()
    assert lab.entries() == entries
    assert sorted(status) == expected
    assert status["LabelledData(train, pairs.tsv)"] == ("would run", "pairs.tsv changed")
    assert status["GeneratorModel(sl)"] == ("follows", "pairs.tsv changed")
    assert lab.luigi().ends().ran == expected
    assert lab.results() != reference.results()

    (lab.data / "pairs.tsv").write_text(original)
    assert lab.luigi().ends().ran == []
    assert lab.results() == reference.results()


def test_a_new_test_set_trains_nothing(lab):
    (lab.data / "more.tsv").write_text("hapy\thappy\nwite\twhite\n")
    (lab.data / "more.yaml").write_text(
        "extends: small.yaml\ntests:\n  more: {data: more.tsv, task: words}\n"
    )
    lists = [label.replace("words", "more") for label in LISTS]
    ran = lab.luigi(experiment="more").ends().ran
    assert ran == ["Report", "Scores(words)", "TestData(more)", *lists]


def test_a_setting_reruns_its_stage_and_marks_the_old_results(lab):
    experiment = lab.data / "small.yaml"
    experiment.write_text(experiment.read_text().replace("variants: 10", "variants: 12"))
    reason = "the setting generators.sl.variants changed"
    assert lab.status()["GeneratorModel(sl)"] == ("would run", reason)
    assert lab.luigi("TestLists").ends().ran == ["GeneratorModel(sl)", "TestLists(sl, words)"]
    assert (lab.work / "small" / "OUTDATED.txt").exists()


@pytest.mark.parametrize(
    ("file", "expected"),
    [
        ("lexnorm/generators/sc.py", ["GeneratorModel(sc)", "SavedModel", "TestLists(sc, words)"]),
        (
            "corpora/formats/wnut.py",
            [
                "LabelledData(dev, dev.norm)",
                "LabelledData(train, pairs.tsv)",
                "LabelledData(train, train.norm)",
                "TestData(words)",
                "UnlabelledText(text.txt)",
            ],
        ),
        ("tools/main.py", []),
    ],
)
def test_edited_code_reruns_its_stages_and_equal_output_stops_there(lab, file, expected):
    code = copy_of_the_code(lab)
    with (code / file).open("a") as source:
        source.write("EDITED = True\n")
    status = lab.status(PYTHONPATH=str(code))
    assert all(status[label] == ("would run", f"{file} changed") for label in expected)
    assert lab.luigi(PYTHONPATH=str(code)).ends().ran == expected


def test_editing_how_data_is_dealt_reruns_the_stages_that_read_it(lab):
    code, file = copy_of_the_code(lab), "pipeline/config/data_source.py"
    source = (code / file).read_text()
    (code / file).write_text(source.replace("range(first - 1, last)", "range(last - first + 1)"))
    status = lab.status(PYTHONPATH=str(code))
    for label in ("LabelledData(train, train.norm)", "TestData(words)", "UnlabelledText(text.txt)"):
        assert status[label] == ("would run", f"{file} changed")
    assert status["GeneratorModel(sl)"][0] == "follows"


def test_another_build_of_an_outside_program_reruns_its_stage(lab, lmplz):
    lab.luigi("LanguageModel", experiment="tool").ends()
    lab.append("lmplz", "# a new version\n")
    reason = "the program of LanguageModel changed"
    assert lab.status("tool")["LanguageModel"] == ("would run", reason)


def test_a_stage_runs_alone_by_name_and_can_be_forced(empty):
    run = empty.luigi("GeneratorModel", "--generator", "sc").ends()
    assert run.ran[0] == "GeneratorModel(sc)"
    assert Path(run.last_line.removeprefix("GeneratorModel(sc): ")).is_dir()
    forced = empty.luigi("GeneratorModel", "--generator", "sc", "--force").ends()
    assert forced.ran == ["GeneratorModel(sc)"]


def test_a_stage_that_the_experiment_lacks_is_refused(empty):
    refusal = empty.luigi("GeneratorModel", "--generator", "mt").ends(1).output
    assert refusal == (
        "error: small has no stage GeneratorModel(mt); "
        "it has GeneratorModel(sc), GeneratorModel(sl), GeneratorModel(ucs)\n"
    )


def test_deleted_and_altered_outputs_are_made_again(lab, reference):
    (tokens,), (training,) = lab.entries("TokenizedText"), lab.entries("TrainingData")
    shutil.rmtree(tokens)
    pairs = training / "output" / "pairs.tsv"
    pairs.write_text(pairs.read_text().replace("night", "right"))
    (lab.work / "small" / "predictions" / "words" / "sl.tsv").write_text("")
    (lab.work / "small" / "notes.txt").write_text("mine")
    status = lab.status()
    assert status["TokenizedText"] == ("would run", "its output was deleted")
    assert status["TrainingData"] == ("would run", "its output is not whole: pairs.tsv was altered")
    assert lab.luigi().ends().ran == ["TokenizedText", "TrainingData"]
    assert lab.results() == reference.results()
    assert (lab.work / "small" / "notes.txt").read_text() == "mine"
