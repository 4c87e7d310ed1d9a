"""What a change reruns among the normalizer's stages, and its ablation."""

import shutil

import pytest

RESULTS = {"BestCalibration(messages)", "BestMessages(messages)", "Report"}
USERS_OF_THE_MODEL = {"BestPrecomputed", "SavedModel", *RESULTS}
LISTS = {"BestLists(channel)", "BestLists(variants)"}


@pytest.fixture
def lab(empty, best_reference):
    shutil.copytree(best_reference.work, empty.work, ignore=shutil.ignore_patterns(".experiments"))
    return empty


def set_best(lab, setting):
    (lab.data / "changed.yaml").write_text(f"extends: best.yaml\nbest: {{{setting}}}\n")


@pytest.mark.parametrize(
    ("setting", "first", "following"),
    [
        ("precomputed_types: 10", {"BestPrecomputed"}, {"SavedModel"}),
        ("settled_types: 10", {"BestPrecomputed"}, {"SavedModel"}),
        ("threshold: 0.9", {"BestModel"}, USERS_OF_THE_MODEL),
        ("depth: 2", {*LISTS, "BestModel"}, USERS_OF_THE_MODEL),
        (
            "leading_sets: 1",
            {"BestSupervision", "BestModel"},
            {*LISTS, "ModelLabels", *USERS_OF_THE_MODEL},
        ),
    ],
)
def test_a_setting_reaches_the_stages_that_read_it_and_no_generator(lab, setting, first, following):
    set_best(lab, setting)
    status = lab.status("changed")
    reason = f"the setting best.{setting.partition(':')[0]} changed"
    assert all(reason in status[label][1] for label in first)
    assert status.keys() - {"Report", "Scores(messages)"} == (first | following) - {"Report"}


def test_a_training_message_retrains_the_normalizer_and_spares_the_text(lab, best_reference):
    original = (lab.data / "train.norm").read_text()
    lab.append("train.norm", "\nthe\tthe\nlite\tlight\n\n")
    ran = set(lab.luigi(experiment="best").ends().ran)
    assert ran >= {"BestSupervision", *LISTS, "BestModel", "ModelLabels", *USERS_OF_THE_MODEL}
    spared = {"TokenizedText", "WordVectors", "LanguageModel", "InducedLexicon"}
    assert ran.isdisjoint({*spared, "TestData(messages)", "LabelledData(train, pairs.tsv)"})

    (lab.data / "train.norm").write_text(original)
    assert lab.luigi(experiment="best").ends().ran == []
    assert lab.results("best") == best_reference.results("best")


def test_a_test_message_trains_nothing(lab):
    lab.append("test.norm", "\nthe\tthe\nlite\tlight\n\n")
    ran = set(lab.luigi(experiment="best").ends().ran)
    assert ran == {"TestData(messages)", "Scores(messages)", *RESULTS}


def test_the_ablation_scores_each_part_and_leaves_the_model_alone(lab, best_reference):
    set_best(lab, "ablation: true")
    ran = lab.luigi(experiment="changed").ends().ran
    assert {label.partition("(")[0] for label in ran} == {"BestWithout", "BestAblation", "Report"}
    sections, predictions = lab.results("changed")
    assert predictions == best_reference.results("best")[1]

    rows = sections["ablation"]["tables"]["parts"]["rows"]
    assert {"generator_channel", "generator_variants", "features_word_vectors"} < rows.keys()
    assert "features_nsw_tags" not in rows  # they are made for English only
    whole = rows.pop("whole_best")["f1"]["value"]
    assert 50 < whole <= 100
    changes = [row["f1_change"]["value"] for row in rows.values()]
    assert changes == pytest.approx([row["f1"]["value"] - whole for row in rows.values()], abs=0.02)
    assert any(changes)
