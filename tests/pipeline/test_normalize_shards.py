"""The sharded task writes what `lexnorm normalize` does, with any number of workers."""

import gzip
import sys
from pathlib import Path

import pytest

LUIGI = Path(sys.executable).with_name("luigi")
ROWS = 3000  # enough for every shard to get a batch


@pytest.fixture
def start(empty, model_path):
    rows = "".join(f'{number},"thank u, ppl"\r\n' for number in range(ROWS))
    (empty.folder / "in.csv.gz").write_bytes(gzip.compress(f"id,text\r\n{rows}".encode()))

    def command(*options):
        files = ["--input-file", "in.csv.gz", "--output-file", "out.csv", "--workdir", empty.work]
        task = [LUIGI, "--module", "pipeline", "NormalizeCorpus", "--model", model_path]
        return empty.start(*task, *files, "--shards", "3", *options)

    return command


def expected(text):
    return "id,text\r\n" + "".join(f'{number},"{text}"\r\n' for number in range(ROWS))


def written(lab):
    return (lab.folder / "out.csv").read_bytes().decode()


@pytest.mark.parametrize("scheduled", [True, False])
def test_two_workers_do_each_shard_once(empty, start, luigid, scheduled):
    options = luigid() if scheduled else ()
    workers = [start(*options), start(*options)]
    ran = [label for worker in workers for label in worker.ends().ran]
    assert len(ran) == len(set(ran)) == 5
    assert {worker.last_line for worker in workers} == {"The normalized corpus is out.csv"}
    assert written(empty) == expected("thank you, people")
    assert not list(empty.work.rglob("*.jsonl"))


def test_it_resumes_after_a_failure_and_reruns_after_a_change(empty, start):
    words = empty.folder / "words.txt"
    words.write_text("u\n")
    start("--protect", words).ends()
    (pieces,) = (empty.work / "normalized").iterdir()
    (empty.folder / "out.csv").write_text("edited")
    obstacle = pieces / "NormalizeShard(2 of 3).lock"
    obstacle.unlink()
    obstacle.mkdir()
    failed = start("--protect", words).ends(1)
    assert failed.last_line.startswith("error: NormalizeShard(2 of 3) failed: ")
    assert "Traceback" not in failed.output
    assert written(empty) == "edited"

    obstacle.rmdir()
    assert start("--protect", words).ends().ran == ["NormalizeCorpus", "NormalizeShard(2 of 3)"]
    assert written(empty) == expected("thank u, people")
    words.write_text("ppl\n")
    start("--protect", words).ends()
    assert written(empty) == expected("thank you, ppl")


def test_a_wrong_column_is_named(start):
    assert "line 1: no column is called 'body'" in start("--column", "body").ends(1).last_line
