"""Waiting for what another machine has written to show on this one."""

import time
from collections.abc import Callable

from pipeline.engine.messages import say

# NFS remembers that a file was missing for up to a minute: `acdirmax` in nfs(5).
_CACHE_SECONDS = 65


def becomes_visible(what: str, is_there: Callable[[], object]) -> bool:
    for second in range(_CACHE_SECONDS):
        if is_there():
            return True
        if not second:
            say(f"waiting  up to {_CACHE_SECONDS} s for {what} to show in the work folder")
        time.sleep(1)
    return bool(is_there())
