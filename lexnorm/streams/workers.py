"""Rewriting batches in several processes, in order."""

import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import cache
from threading import Thread
from typing import TypeVar

from lexnorm.streams.engine import Engine, EngineSettings
from lexnorm.streams.format import Format, Record

_Result = TypeVar("_Result")
_Work = Callable[[list[Record], Engine], _Result]
_BATCHES_PER_WORKER = 2  # one at work and one waiting; more would only take memory


def rewrite_in_workers(
    batches: Iterable[list[Record]], format: Format, settings: EngineSettings, jobs: int
) -> Iterator[str]:
    return in_workers(batches, format.rewrite, settings, jobs)


def in_workers(
    batches: Iterable[list[Record]], work: _Work[_Result], settings: EngineSettings, jobs: int
) -> Generator[_Result, None, None]:
    # Not forked: the reader's thread and native thread pools do not survive a fork.
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _end_with_parent)

    def submit(batch: list[Record]) -> Future[_Result]:
        # Workers start here and inherit the mask, so Ctrl-C only ever reaches this process.
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            return pool.submit(_work_on, batch, work, settings)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)

    try:
        pending = deque([submit([])])  # a bad model is reported even if no input comes
        for batch in batches:
            if batch:
                pending.append(submit(batch))
            while pending and (pending[0].done() or len(pending) > _BATCHES_PER_WORKER * jobs):
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    except BrokenProcessPool:
        cause = "a worker process died, perhaps for lack of memory; try fewer --jobs"
        raise ChildProcessError(cause) from None
    finally:
        pool.shutdown(cancel_futures=True)


def _end_with_parent() -> None:
    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    Thread(target=watch, daemon=True).start()


@cache
def _engine(settings: EngineSettings) -> Engine:
    return settings.load()


def _work_on(batch: list[Record], work: _Work[_Result], settings: EngineSettings) -> _Result:
    return work(batch, _engine(settings))
