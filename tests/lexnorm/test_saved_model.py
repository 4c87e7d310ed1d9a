import json
from pathlib import Path

import pytest

from lexnorm import ModelError
from lexnorm.resources import model_names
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


def files_in(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def test_a_compact_model_is_smaller_reproducible_and_unpacks_to_the_same_files(tmp_path):
    plain = SavedModel(Path(__file__).parents[1] / "format1" / "model")
    for name in ("one", "two"):
        write_model(tmp_path / name, "en", plain.folders(), compact=True)
    stored = files_in(tmp_path / "one")
    assert stored == files_in(tmp_path / "two")
    assert sum(map(len, stored.values())) < sum(map(len, files_in(plain.path).values())) / 2
    compact = SavedModel(tmp_path / "one")
    assert (plain.format, compact.format) == (1, 2)
    for part in plain.parts:
        assert files_in(compact.part(part)) == files_in(plain.part(part))
    assert compact.part("labels") == compact.path / "labels"


def test_en_is_the_built_in_model_unless_a_folder_is_called_so(folder, tmp_path, monkeypatch):
    monkeypatch.setattr(model_names, "BUILT_IN_FOLDER", folder)
    monkeypatch.chdir(tmp_path)
    assert SavedModel().path == SavedModel("en").path == folder
    (tmp_path / "en").mkdir()
    assert SavedModel().path == folder
    with pytest.raises(ModelError, match="no model folder"):
        SavedModel("en")
    write_model(tmp_path / "en", "en", {})
    assert SavedModel().path == SavedModel("en").path == tmp_path / "en"
