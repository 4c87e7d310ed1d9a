"""Several workers and people on one work folder."""

import os
import shutil
import signal
import stat
import sys
from pathlib import Path

import pytest

GROUP = 54321


def test_two_workers_on_one_luigid_run_each_stage_once(empty, luigid, reference):
    scheduler = luigid()
    workers = [
        empty.luigi("FullExperiment", *scheduler, experiment="whole", PYTHONHASHSEED=seed)
        for seed in ("2", "3")
    ]
    first, second = (worker.ends() for worker in workers)
    assert first.ran and second.ran
    assert sorted(first.ran + second.ran) == reference.commands[0].ran
    assert "another run has it" not in first.output + second.output
    assert all(worker.last_line.startswith("The report is") for worker in workers)
    assert empty.results("whole") == reference.results("whole")


def test_a_worker_takes_over_from_a_dead_one(lab, lmplz, luigid):
    scheduler = luigid("[scheduler]\nworker_disconnect_delay = 3\nprune_on_get_work = true\n")
    lmplz.be("held")
    first = lab.luigi("LanguageModel", *scheduler, experiment="tool")
    lmplz.wait_until_half_written()
    second = lab.luigi("LanguageModel", *scheduler, experiment="tool").says("waiting")
    first.signal(signal.SIGKILL)
    first.ends(-signal.SIGKILL)
    lmplz.be()
    assert second.ends().ran == ["LanguageModel"]


def test_a_luigid_that_does_not_answer_is_named(empty, unused_address):
    url = "http://{}:{}".format(*unused_address.getsockname())
    (empty.folder / "luigi.cfg").write_text("[core]\nrpc_retry_attempts = 1\n")
    run = empty.luigi("FullExperiment", "--scheduler-url", url).ends(1)
    assert run.last_line == f"error: no luigid answers at {url}"


def test_two_people_at_once_without_a_scheduler(empty, reference):
    people = [
        empty.luigi("FullExperiment", "--workers", "2", PYTHONHASHSEED=seed) for seed in ("4", "5")
    ]
    ran = [label for person in people for label in person.ends().ran]
    assert len(ran) == len(set(ran)) == len(empty.entries())
    assert all(person.last_line.startswith("The report is") for person in people)
    assert empty.results() == reference.results()


@pytest.mark.parametrize("limit", ["cores = 1", "memory_gb = 1"])
def test_stages_wait_for_resources_but_never_for_more_than_there_is(empty, limit):
    (empty.folder / "luigi.cfg").write_text(f"[resources]\n{limit}\n")
    run = empty.luigi("GeneratorModel", "--generator", "sl", "--workers", "4").ends()
    states = [line.split()[0] for line in run.output.splitlines()[:-1]]
    assert states == ["running", "done"] * len(run.ran)


def test_outside_programs_keep_to_the_thread_count(lab, lmplz):
    lab.luigi("LanguageModel", experiment="tool", OMP_NUM_THREADS="64").ends()
    assert (lab.data / "threads").read_text() == "1\n"


def test_a_read_only_data_folder_and_a_group_work_folder(empty):
    empty.work.mkdir()
    empty.work.chmod(0o770)
    data = sorted(empty.data.iterdir())
    for path in (*data, empty.data):
        path.chmod(0o555)
    empty.luigi(
        "TestLists", "--generator", "sl", under=["sh", "-c", 'umask 077; "$@"', "sh"]
    ).ends()
    assert sorted(empty.data.iterdir()) == data
    for path in empty.work.rglob("*"):
        assert path.stat().st_mode & stat.S_IRGRP and path.stat().st_mode & stat.S_IWGRP, path


@pytest.mark.skipif(os.geteuid() or not shutil.which("setpriv"), reason="needs root and setpriv")
def test_two_users_of_one_group(empty, reference):
    def user(number):
        """May read Python wherever it is installed, but write only where the modes allow."""
        ids = [f"--reuid={number}", f"--regid={number}", f"--groups={GROUP}"]
        reading = [f"--{kind}-caps=+dac_read_search" for kind in ("inh", "ambient")]
        return ["setpriv", *ids, *reading, "sh", "-c", 'umask 077; exec "$@"', "sh"]

    empty.work.mkdir()
    os.chown(empty.work, 0, GROUP)
    empty.work.chmod(0o770)
    empty.luigi(under=user(54322)).ends()
    assert {path.stat().st_gid for path in empty.work.rglob("*")} == {GROUP}
    forced = empty.luigi("TrainingData", "--force", under=user(54323)).ends()
    assert forced.ran == ["TrainingData"]
    empty.luigi("FullExperiment", "--force", under=user(54323)).ends()
    assert (empty.work / "small" / "report.html").stat().st_uid == 54323
    assert empty.results() == reference.results()
    clean = [Path(sys.executable).with_name("lexnorm"), "clean", "--workdir", empty.work]
    empty.start(*user(54323), *clean, "--forget", "small").ends()
    assert not empty.entries()
