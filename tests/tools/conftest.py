import subprocess
import sys
from pathlib import Path

import pytest

PATIENCE = 240  # seconds; only a hang takes this long


class Shell:
    """Runs the real `lexnorm` command in an empty folder that is also its home."""

    def __init__(self, folder):
        self.folder = folder
        self.program = Path(sys.executable).with_name("lexnorm")

    def start(self, *arguments):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        command = [self.program, *map(str, arguments)]
        return subprocess.Popen(command, cwd=self.folder, start_new_session=True, **pipes)

    def finish(self, process, given=None):
        output, errors = process.communicate(given, PATIENCE)
        return process.returncode, output, errors.decode()

    def output(self, *arguments, given=b""):
        status, output, errors = self.finish(self.start(*arguments), given)
        assert (status, errors) == (0, "")
        return output

    def refusal(self, *arguments, given=b""):
        status, _, errors = self.finish(self.start(*arguments), given)
        assert status in (1, 2) and errors.count("\n") == 1, errors
        return errors


@pytest.fixture
def shell(tmp_path, monkeypatch, model_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("LEXNORM_MODEL", str(model_path))
    return Shell(tmp_path)
