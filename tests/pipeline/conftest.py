"""A copy of the tiny corpus and a work folder, on which the real commands run."""

import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

TINY = Path(__file__).parent / "tiny"
PROGRAMS = Path(sys.executable).parent
PATIENCE = 240  # seconds; only a hang takes this long


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)


class Command:
    """A process in a group of its own, as a shell would start it."""

    def __init__(self, arguments, folder, environment, log):
        self.log = log
        with log.open("w") as file:
            self.process = subprocess.Popen(
                list(map(str, arguments)),
                cwd=folder,
                env=os.environ | environment,
                stdin=subprocess.DEVNULL,
                stdout=file,
                stderr=file,
                start_new_session=True,
            )

    @property
    def output(self):
        return self.log.read_text()

    @property
    def last_line(self):
        return self.output.splitlines()[-1]

    @property
    def ran(self):
        return sorted(re.findall(r"^running  (.*)", self.output, re.MULTILINE))

    def ends(self, status=0):
        assert self.process.wait(PATIENCE) == status, self.output
        return self

    def says(self, text):
        wait_until(lambda: text in self.output or self.process.poll() is not None)
        assert text in self.output
        return self

    def signal(self, number):
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, number)


class Lab:
    """Every path has a space in it, and no luigi.cfg is near."""

    def __init__(self, folder):
        self.folder = folder
        self.data = folder / "my data"
        self.work = folder / "work folder"
        self.commands = []
        shutil.copytree(TINY, self.data)

    def start(self, *arguments, **environment):
        log = self.folder / f"command{len(self.commands)}.log"
        self.commands.append(Command(arguments, self.folder, environment, log))
        return self.commands[-1]

    def options(self, experiment):
        return ["--experiment", self.data / f"{experiment}.yaml", "--workdir", self.work]

    def luigi(self, task="FullExperiment", *options, experiment="small", under=(), **environment):
        command = [*under, PROGRAMS / "luigi", "--module", "pipeline", task]
        return self.start(*command, *self.options(experiment), *options, **environment)

    def lexnorm(self, *arguments, **environment):
        return self.start(PROGRAMS / "lexnorm", *arguments, **environment)

    def status(self, experiment="small", **environment):
        """The stages that aren't done: label -> (state, reasons)."""
        output = self.lexnorm("status", *self.options(experiment), **environment).ends().output
        rows = re.findall(r"^(would run|follows|running) +(.*?)(?:  +(.*))?$", output, re.MULTILINE)
        return {label: (state, reasons) for state, label, reasons in rows}

    def clean(self, *options):
        return self.lexnorm("clean", "--workdir", self.work, *options).ends()

    def entries(self, family="*"):
        found = (self.work / "stages").glob(f"{family}/*/manifest.json")
        return {path.parent for path in found}

    def results(self, experiment="small"):
        """The figures, and the bytes of every prediction file."""
        folder = self.work / experiment
        paths = sorted(folder.glob("predictions/*/*"))
        assert paths
        files = {str(path.relative_to(folder)): path.read_bytes() for path in paths}
        return json.loads((folder / "results.json").read_bytes())["sections"], files

    def append(self, name, text):
        with (self.data / name).open("a") as file:
            file.write(text)

    def close(self):
        for command in self.commands:
            if command.process.poll() is None:
                command.signal(signal.SIGKILL)
                command.process.wait()


class StandInLmplz:
    """An outside program that tests can hold up, silence or break, run by the experiment `tool`."""

    def __init__(self, lab):
        self.folder = lab.data
        (built,) = lab.entries("LanguageModel")
        shutil.copyfile(built / "output" / "model.arpa", self.folder / "model.arpa")
        program = self.folder / "lmplz"
        program.write_text(
            '#!/bin/sh\ncd "$(dirname "$0")"\n'
            "[ -e silent ] && exit 0\n"
            "[ -e broken ] && echo 'bad discount' >&2 && exit 3\n"
            'head -n 20 model.arpa\necho "$OMP_NUM_THREADS" > threads\ntouch started\n'
            "while [ -e held ]; do sleep 0.05; done\n"
            "tail -n +21 model.arpa\n"
        )
        program.chmod(0o755)
        (self.folder / "tool.yaml").write_text(
            "extends: whole.yaml\nlanguage_model: {estimator: lmplz, program: ./lmplz}\n"
        )

    def be(self, state=None):
        for name in ("silent", "broken", "held"):
            (self.folder / name).unlink(missing_ok=True)
        if state:
            (self.folder / state).touch()

    def wait_until_half_written(self):
        wait_until((self.folder / "started").exists)


@pytest.fixture(scope="session")
def reference(tmp_path_factory):
    """Both tiny experiments, run from nothing by one worker. Tests only read it."""
    lab = Lab(tmp_path_factory.mktemp("reference"))
    try:
        for experiment in ("whole", "small"):
            lab.luigi(experiment=experiment, PYTHONHASHSEED="1").ends()
    finally:
        lab.close()
    return lab


@pytest.fixture(scope="session")
def best_reference(tmp_path_factory):
    """The tiny normalizer, run from nothing. Tests only read it."""
    lab = Lab(tmp_path_factory.mktemp("best_reference"))
    try:
        lab.luigi(experiment="best").ends()
    finally:
        lab.close()
    return lab


@pytest.fixture
def empty(tmp_path):
    lab = Lab(tmp_path)
    yield lab
    lab.close()


@pytest.fixture
def lab(empty, reference):
    """With the reference's outputs, which hold wherever the files are moved."""
    shutil.copytree(reference.work, empty.work)
    for registration in (empty.work / "stages" / ".experiments").iterdir():
        registration.unlink()
    return empty


@pytest.fixture
def lmplz(lab):
    return StandInLmplz(lab)


@pytest.fixture
def unused_address():
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held


@pytest.fixture
def luigid(empty, unused_address):
    """Starts a scheduler with the given luigi.cfg, and returns the options that name it."""

    def start(config=""):
        address, port = unused_address.getsockname()
        unused_address.close()
        (empty.folder / "luigid.cfg").write_text(config)
        program = PROGRAMS / "luigid"
        options = ["--address", address, "--port", port, "--state-path", empty.folder / "state"]
        empty.start(program, *options, LUIGI_CONFIG_PATH="luigid.cfg").says("Scheduler starting up")
        return "--scheduler-url", f"http://{address}:{port}"

    return start
