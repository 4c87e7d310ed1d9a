"""Whatever goes wrong, nothing passes for complete, and the next run gives the same figures."""

import shutil
import signal
import subprocess
from pathlib import Path

import pytest


def log_of(command):
    (line,) = (line for line in command.output.splitlines() if line.startswith("The full log"))
    return Path(line.removeprefix("The full log is ")).read_text()


def test_a_worker_killed_in_mid_stage(lab, lmplz, reference):
    for entry in lab.entries("LanguageModel") | lab.entries("RerankedSentences"):
        shutil.rmtree(entry)
    lmplz.be("held")
    worker = lab.luigi(experiment="tool")
    lmplz.wait_until_half_written()
    assert lab.status("tool")["LanguageModel"] == ("running", "")
    worker.signal(signal.SIGKILL)
    worker.ends(-signal.SIGKILL)
    assert not lab.entries("LanguageModel")
    assert not (lab.work / "tool").exists()
    assert "its last try did not finish" in lab.status("tool")["LanguageModel"][1]

    lmplz.be()
    assert "LanguageModel" in lab.luigi(experiment="tool").ends().ran
    assert lab.results("tool") == reference.results("whole")


def test_a_stage_killed_as_when_memory_runs_out(lab, lmplz):
    (lab.data / "lmplz").write_text("#!/bin/sh\nkill -KILL $PPID\n")
    run = lab.luigi(experiment="tool").ends(1)
    assert (
        run.last_line == "error: LanguageModel failed: killed by SIGKILL, as when memory runs out"
    )


def test_a_tool_that_fails_or_writes_nothing(lab, lmplz, reference):
    entries = lab.entries()
    lmplz.be("silent")
    run = lab.luigi(experiment="tool").ends(1)
    assert run.last_line.startswith("error: LanguageModel failed: ")
    assert "Traceback" not in run.output
    assert "Traceback" in log_of(run)

    lmplz.be("broken")
    *_, heading, text, remedy = lab.luigi(experiment="tool").ends(1).output.splitlines()
    assert heading.endswith("lmplz exited with status 3:")
    assert text == "bad discount"
    assert remedy.startswith("Build KenLM's lmplz")
    assert lab.entries() == entries

    lmplz.be()
    lab.luigi(experiment="tool").ends()
    assert lab.results("tool") == reference.results("whole")


@pytest.mark.parametrize("command", ["luigi", "sweep"])
def test_ctrl_c_is_quiet(lab, lmplz, command):
    entries = lab.entries()
    lmplz.be("held")
    options = lab.options("tool")
    run = lab.luigi(experiment="tool") if command == "luigi" else lab.lexnorm("sweep", *options)
    lmplz.wait_until_half_written()
    run.signal(signal.SIGINT)
    assert run.ends(130).output == "running  LanguageModel\n"
    assert lab.entries() == entries


def test_data_edited_during_a_run_is_not_published(lab, lmplz):
    lmplz.be("held")
    run = lab.luigi(experiment="tool")
    lmplz.wait_until_half_written()
    lab.append("pairs.tsv", "lite\tlight\n")
    lmplz.be()
    assert run.ends(1).last_line.endswith(
        "pairs.tsv changed during this run; run the command again"
    )
    assert not (lab.work / "tool").exists()


def test_bad_data_names_its_line_and_leaves_the_old_results_marked(lab, reference):
    with (lab.data / "train.norm").open("ab") as file:
        file.write(b"caf\xe9\tcafe\n")
    line = len((lab.data / "train.norm").read_bytes().splitlines())
    assert f"train.norm, line {line}: byte 0xe9 is not utf-8" in lab.luigi().ends(1).last_line
    assert lab.results() == reference.results()
    assert (lab.work / "small" / "OUTDATED.txt").exists()


def test_a_row_that_is_left_out_is_named_in_the_terminal(empty):
    empty.append("pairs.tsv", "lite\t\n")
    run = empty.luigi("LabelledData", "--data", "pairs.tsv").ends()
    assert f"note     {empty.data / 'pairs.tsv'}, line 4: left out, a side is empty" in run.output


def test_a_foreign_folder_is_never_replaced(empty):
    (empty.work / "small").mkdir(parents=True)
    (empty.work / "small" / "thesis.tex").write_text("mine")
    assert "holds something other than results" in empty.luigi().ends(1).last_line
    assert (empty.work / "small" / "thesis.tex").read_text() == "mine"


# On a disk of its own, which only this command sees: a run for each size, then a copy of it all.
GROWING_DISK = """
work=$1; shift
mount -t tmpfs -o size=4k none "$work" || exit
for size in 4k 40k 120k 200k; do
    mount -o remount,size=$size "$work"
    "$@" > "$work-$size.log" 2>&1 && exit 9
    [ -e "$work/small" ] && exit 8
done
mount -o remount,size=50m "$work"
"$@" && cp -a "$work" "$work-copy"
"""


def test_a_full_disk(empty, reference):
    unshare = ["unshare", "--map-root-user", "--mount"]
    empty.work.mkdir()
    trial = [*unshare, "mount", "-t", "tmpfs", "none", empty.work]
    if not shutil.which("unshare") or subprocess.run(trial, capture_output=True).returncode:
        pytest.skip("this system doesn't let a user mount a small disk")
    empty.luigi(under=[*unshare, "sh", "-c", GROWING_DISK, "sh", empty.work]).ends()
    for log in empty.folder.glob("*k.log"):
        assert "No space left on device" in log.read_text().splitlines()[-1], log.read_text()
    empty.work = Path(f"{empty.work}-copy")
    assert empty.results() == reference.results()
