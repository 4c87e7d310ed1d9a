"""A loaded model in other threads and processes, and after its folder has changed."""

import copy
import gc
import json
import multiprocessing
import os
import pickle
import shutil
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from lexnorm import ModelError, Normalizer
from lexnorm.nsw import Classifier, Speaker
from lexnorm.resources.saved_model import SavedModel, write_model

STORED = Path(__file__).parents[1] / "format1"
ANSWERS = json.loads((STORED / "answers.json").read_bytes())
TEXTS = list(ANSWERS["normalized"])
NORMALIZED = [normalized for normalized, _ in ANSWERS["normalized"].values()]
PATIENCE = 120  # seconds; only a hang takes this long


@pytest.fixture(params=[False, True], ids=["plain", "compact"])
def folder(request, tmp_path):
    parts = SavedModel(STORED / "model").folders()
    write_model(tmp_path / "model", "en", parts, compact=request.param)
    return tmp_path / "model"


def files_in(folder):
    return [path for path in folder.rglob("*") if path.is_file()]


def overwrite(folder):
    for path in files_in(folder):
        path.write_bytes(b"x" * path.stat().st_size)


def in_a_new_process(stored):
    program = "import pickle, sys; print(pickle.load(sys.stdin.buffer).normalize('plz'))"
    done = subprocess.run([sys.executable, "-c", program], input=stored, capture_output=True)
    return (done.stdout + done.stderr).decode()


def test_spawned_workers_give_the_same_answers(folder):
    rules = {"protect": iter(["plz"]), "replacements": {"hom": "base"}}
    normalizer = Normalizer.load(folder, **rules)
    calls = [
        normalizer.normalize,
        Classifier.load(folder, "cart").classify,
        Speaker.load(folder).speak,
    ]
    texts = [*TEXTS, "plz come hom 2moro", "a TV for $5"]
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        for call in calls:
            assert pool.map_async(call, texts).get(PATIENCE) == list(map(call, texts))
        assert pool.apply(calls[0], ["plz come hom 2moro"]) == "plz come base tomorrow"


def test_a_pickle_is_small_and_refuses_another_model(folder):
    stored = pickle.dumps(Normalizer.load(path=folder))
    assert len(stored) < 1000
    shutil.rmtree(folder)
    write_model(folder, "en", SavedModel(STORED / "model").folders(), "another")
    assert "no longer the model that was pickled" in in_a_new_process(stored)


@pytest.mark.parametrize("spoil", [shutil.rmtree, overwrite])
def test_a_loaded_model_outlives_its_folder(folder, spoil):
    normalizer = Normalizer.load(folder)
    spoil(folder)
    assert copy.deepcopy(normalizer).normalize_many(TEXTS) == NORMALIZED
    for system, expected in ANSWERS["candidates"].items():
        lists = normalizer.candidates(expected, system, top=2)
        assert [[word for word, _ in listed] for listed in lists] == list(expected.values())
    assert in_a_new_process(pickle.dumps(normalizer)) == "please\n"


def test_many_threads_share_one_new_object(folder):
    texts = [f"{text} gr{'e' * n}at" for n in range(10) for text in TEXTS]
    expected = Normalizer.load(folder).normalize_many(texts)
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(8) as pool:
            assert list(pool.map(Normalizer.load(folder).normalize, texts)) == expected
    finally:
        sys.setswitchinterval(usual)


def test_a_part_is_unpacked_again_if_cleared_and_goes_with_its_model(folder):
    model = Normalizer.load(folder)._model
    shutil.rmtree(model.part("nsw"))
    unpacked = model.part("nsw")
    assert (unpacked / "best.json").is_file()
    del model
    gc.collect()
    assert not unpacked.exists()


@pytest.mark.parametrize("killed", [False, True])
def test_no_temporary_file_outlasts_a_process(killed, tmp_path):
    program = (
        f"import lexnorm; held = lexnorm.Normalizer.load({str(STORED / 'model')!r}); input('?')"
    )
    with subprocess.Popen(
        [sys.executable, "-c", program],
        env=os.environ | {"TMPDIR": str(tmp_path)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        start_new_session=True,
    ) as process:
        assert process.stdout.read(1) == b"?" and files_in(tmp_path)
        if killed:
            os.killpg(process.pid, signal.SIGKILL)
        process.communicate(None if killed else b"\n", PATIENCE)
    deadline = time.monotonic() + PATIENCE
    while killed and any(tmp_path.iterdir()) and time.monotonic() < deadline:
        time.sleep(0.02)
    assert not any(tmp_path.iterdir())


def test_a_changed_byte_in_any_file_is_refused_at_once(folder):
    for path in filter(os.path.getsize, files_in(folder)):
        whole = path.read_bytes()
        path.write_bytes(bytes([whole[0] ^ 1]) + whole[1:])
        with pytest.raises(ModelError, match=path.name):
            Normalizer.load(folder)
        path.write_bytes(whole)


@pytest.mark.parametrize(
    "damage",
    [
        lambda record: record.update(format=0),
        lambda record: record.update(language=None),
        lambda record: record.update(parts="best"),
        lambda record: record.update(files={}),
        lambda record: record["parts"].remove("resources/vocabulary"),
        lambda record: record["parts"].remove("generators/split"),
        lambda record: record["parts"].append("../elsewhere"),
    ],
)
def test_a_list_that_is_json_but_wrong_is_refused(folder, damage):
    record = json.loads((folder / "model.json").read_bytes())
    damage(record)
    (folder / "model.json").write_text(json.dumps(record))
    with pytest.raises(ModelError, match="damaged"):
        Normalizer.load(folder).normalize("a zzqx")


@pytest.mark.parametrize(
    "file",
    [
        "best/gate.txt",
        "generators/channel/rules.json",
        "precomputed/features.npy",
        "resources/language_model/model.arpa",
        "resources/vocabulary/language.json",
        "nsw/best.npz",
    ],
)
def test_nonsense_under_a_right_checksum_is_refused(file, tmp_path):
    whole = SavedModel(STORED / "model")
    parts = {name: shutil.copytree(whole.part(name), tmp_path / name) for name in whole.parts}
    (tmp_path / file).write_text("nonsense")
    write_model(tmp_path / "model", "en", parts)
    with pytest.raises(ModelError, match="damaged"):
        Normalizer.load(tmp_path / "model").normalize("plz zzqx")
        Classifier.load(tmp_path / "model")
