import os
import pkgutil
import subprocess
import sys
from pathlib import Path

import pytest

from tools import commands
from tools.main import main

NAMES = [module.name for module in pkgutil.iter_modules(commands.__path__)]


@pytest.mark.parametrize("name", NAMES)
def test_every_help_has_an_example(name, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([name, "--help"])
    assert f"lexnorm {name}" in capsys.readouterr().out.partition("examples:")[2]


def test_help_waits_for_no_large_library():
    command = [sys.executable, "-X", "importtime", "-m", "tools.main"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "argparse" in imported and imported.isdisjoint({"luigi", "numpy", "sacremoses"})
    assert set(NAMES) <= set(done.stdout.split())


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("normalize <&-", "cannot read standard input: it is closed"),
        ("explain u >&-", "cannot write standard output"),
        ("explain u >/dev/full", "cannot write standard output: No space left"),
    ],
)
def test_a_closed_or_full_stream_is_named(command, cause):
    model = {"LEXNORM_MODEL": str(Path(__file__).parents[1] / "format1" / "model")}
    arguments = ["sh", "-c", f'"$0" -m tools.main {command}', sys.executable]
    done = subprocess.run(arguments, env=os.environ | model, capture_output=True, text=True)
    assert done.returncode == 1 and cause in done.stderr and done.stderr.count("\n") == 1
