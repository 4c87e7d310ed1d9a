"""A temporary folder for each process, which goes with that process however it ends."""

import atexit
import os
import shutil
import subprocess
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

# A killed process cleans nothing up, and `multiprocessing` ends its workers without their exit
# handlers. So a shell waits for its input to close, as it does when the process is gone.
_SWEEPER = 'read _; rm -rf -- "$0"'


def new_folder() -> Path:
    root = _root_of(os.getpid())
    if not root.is_dir():  # the system clears old temporary files under a long-running service
        _root_of.cache_clear()
        root = _root_of(os.getpid())
    return Path(tempfile.mkdtemp(dir=root))


def remove(folder: Path, owner: int) -> None:
    """A forked child inherits its parent's clean-ups, but must not run them."""
    if os.getpid() == owner:
        shutil.rmtree(folder, ignore_errors=True)


@cache
def _root_of(owner: int) -> Path:
    root = Path(tempfile.mkdtemp(prefix="lexnorm-"))
    atexit.register(remove, root, owner)
    with suppress(FileNotFoundError):  # an image without a shell has the exit handler alone
        sweeper = subprocess.Popen(
            ["/bin/sh", "-c", _SWEEPER, root],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,  # out of reach of a signal to the whole group
        )
        atexit.register(_dismiss, sweeper, owner)
    return root


def _dismiss(sweeper: "subprocess.Popen[bytes]", owner: int) -> None:
    if os.getpid() == owner:
        sweeper.communicate(b"\n")
