import pkgutil
import subprocess
import sys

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
