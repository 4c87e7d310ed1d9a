import json

import pytest

from lexnorm import ModelError
from lexnorm.resources.saved_model import FORMAT, SavedModel, write_model


@pytest.fixture
def folder(tmp_path):
    part = tmp_path / "part"
    part.mkdir()
    (part / "weights.txt").write_text("1 2 3 4")
    write_model(tmp_path / "model", "en", {"generators/toy": part})
    return tmp_path / "model"


def test_a_moved_model_opens_and_so_does_the_folder_above_it(folder, tmp_path):
    (tmp_path / "results").mkdir()
    moved = folder.rename(tmp_path / "results" / "model")
    for path in (moved, moved.parent):
        assert (SavedModel(path).part("generators/toy") / "weights.txt").read_text() == "1 2 3 4"


@pytest.mark.parametrize(
    ("file", "content", "cause"),
    [
        ("generators/toy/weights.txt", None, "weights.txt is missing"),
        ("generators/toy/weights.txt", "1 2", "weights.txt is cut off"),
        ("generators/toy/weights.txt", "1 2 3 5", "weights.txt fails its checksum"),
        ("model.json", None, "model.json is missing"),
        ("model.json", '{"format": 1, "lang', "model.json is cut off"),
        ("model.json", json.dumps({"format": FORMAT + 1}), "upgrade lexnorm"),
    ],
)
def test_a_faulty_file_is_refused_by_name(folder, file, content, cause):
    if content is None:
        (folder / file).unlink()
    else:
        (folder / file).write_text(content)
    with pytest.raises(ModelError, match=cause):
        SavedModel(folder).part("generators/toy")


def test_a_model_holds_only_data(model_path):
    suffixes = {path.suffix for path in model_path.rglob("*") if path.is_file()}
    assert suffixes <= {".arpa", ".json", ".norm", ".npy", ".npz", ".tsv", ".txt"}
