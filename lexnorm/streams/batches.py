"""Grouping a stream into batches that are large enough to be fast, yet bounded and prompt."""

import time
from collections.abc import Callable, Iterable, Iterator
from queue import Empty, Queue
from threading import Thread
from typing import TypeVar

Item = TypeVar("Item")

_FIRST_CHARACTERS = 2_000  # a small first batch gives early output
_MAX_CHARACTERS = 256_000  # bounds the memory that a batch takes
_ITEM_OVERHEAD = 16  # so that empty lines fill a batch too
_READ_AHEAD = 512  # items; the reader waits when so many are unused
_PATIENCE_SECONDS = 0.05  # after this wait for input, what has come is passed on


def batches(
    items: Iterable[Item | None], size: Callable[[Item], int], limit: int = _MAX_CHARACTERS
) -> Iterator[list[Item]]:
    """Batches that double in size up to `limit` characters. None ends even an empty one."""
    batch: list[Item] = []
    filled, room = 0, min(_FIRST_CHARACTERS, limit)
    for item in items:
        if item is not None:
            batch.append(item)
            filled += size(item) + _ITEM_OVERHEAD
        if filled >= room:
            room = min(2 * room, limit)
        elif item is not None:
            continue
        yield batch
        batch, filled = [], 0
    if batch:
        yield batch


def live_batches(items: Iterable[Item], size: Callable[[Item], int]) -> Iterator[list[Item]]:
    """For a pipe or a terminal: what has come is not held back for what has not.

    While nothing comes, empty batches give the caller its turn.
    """
    return batches(_with_pauses(items), size)


def _with_pauses(items: Iterable[Item]) -> Iterator[Item | None]:
    arrivals: Queue[Item | Exception] = Queue(_READ_AHEAD)

    def read() -> None:
        try:
            for item in items:
                arrivals.put(item)
            arrivals.put(StopIteration())
        except Exception as error:
            arrivals.put(error)

    Thread(target=read, daemon=True).start()
    waited = 0.0  # summed, or a steady trickle would never count as a pause
    while True:
        start = time.monotonic()
        try:
            arrival = arrivals.get(timeout=_PATIENCE_SECONDS)
        except Empty:
            arrival = None
        waited += time.monotonic() - start
        if isinstance(arrival, StopIteration):
            return
        if isinstance(arrival, Exception):
            yield None
            raise arrival
        if arrival is not None:
            yield arrival
        if waited >= _PATIENCE_SECONDS:
            waited = 0.0
            yield None
