"""How Luigi is set up for experiments. A user's own luigi.cfg overrides every default here."""

import atexit
import logging
import os
import signal
import sys
from contextlib import suppress
from typing import Any

import luigi
import luigi.interface
from luigi.cmdline_parser import CmdlineParser

from pipeline.engine.luigi_adapter import SchedulerFactory
from pipeline.engine.messages import EXPLAINED, say
from pipeline.engine.task import ExperimentTask
from pipeline.engine.worker import Worker

_DEFAULTS = {
    # Stages have locks of their own, and Luigi's would turn the second person away.
    "core": {"log_level": "WARNING", "no_lock": "true", "rpc_retry_wait": "5"},
    "retcode": dict.fromkeys(
        ("task_failed", "missing_data", "scheduling_error", "not_run", "already_running"), "1"
    ),
    # A process for each stage returns its memory, and lets the worker outlive a crash.
    "worker": {
        "force_multiprocessing": "true",
        "check_unfulfilled_deps": "false",
        "wait_interval": "0.5",
        "wait_jitter": "0.2",
    },
    # A day: the scheduler must not hand out a failed stage again within the run.
    "scheduler": {"retry_delay": "86400"},
}
_SCHEDULER_OPTIONS = ("scheduler_host", "scheduler_port", "scheduler_url")
_LUIGIS_DEFAULT_URL = "http://localhost:8082/"
_BYTES_PER_GB = 2**30
_SIGNALLED = 128  # a shell reports death by a signal as this plus its number


class _Factory(SchedulerFactory):
    """Schedules locally unless a central scheduler was named."""

    def create_local_scheduler(self) -> Any:
        scheduler = super().create_local_scheduler()
        memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")
        machine = {"cores": _usable_cores(), "memory_gb": round(memory / _BYTES_PER_GB)}
        configured = luigi.configuration.get_config().getintdict("resources")
        scheduler.update_resources(**(machine | configured))
        return scheduler

    def create_remote_scheduler(self, url: str) -> Any:
        if url == _LUIGIS_DEFAULT_URL and not _scheduler_was_named():
            return self.create_local_scheduler()
        return super().create_remote_scheduler(url)

    def create_worker(self, scheduler: Any, worker_processes: int, assistant: bool = False) -> Any:
        worker = Worker(scheduler=scheduler, worker_processes=worker_processes, assistant=assistant)
        if CmdlineParser.get_instance():
            atexit.register(_report, worker)  # after all that Luigi prints
            _stop_quietly_on_signals()
        return worker


def _usable_cores() -> int:
    """Slurm, `taskset` and containers may allow fewer than the machine has."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _stop_quietly_on_signals() -> None:
    """There is nothing to tidy or explain: nothing half-made counts."""
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda received, _: sys.exit(_SIGNALLED + received))


def _scheduler_was_named() -> bool:
    config, parser = luigi.configuration.get_config(), CmdlineParser.get_instance()
    return any(
        config.has_option("core", option)
        or config.has_option("core", f"default-{option.replace('_', '-')}")
        or (parser and getattr(parser.known_args, f"core_{option}"))
        for option in _SCHEDULER_OPTIONS
    )


def _is_news(record: logging.LogRecord) -> bool:
    """The worker reports our failures itself, and the traceback is in the stage's log."""
    return not (record.exc_info and isinstance(record.exc_info[1], (*EXPLAINED, SystemExit)))


def configure_luigi() -> None:
    config = luigi.configuration.get_config()
    for section, options in _DEFAULTS.items():
        for option, value in options.items():
            if not config.has_option(section, option):
                config.set(section, option, value)
    # Luigi's scheduler client reads these, and yet its `core` warns that nothing does.
    luigi.interface.core.ignore_unconsumed |= {"rpc_retry_wait", "rpc_retry_attempts"}
    logging.getLogger("luigi-interface").addFilter(_is_news)
    _Factory.install()


def _report(worker: Worker) -> None:
    for label, explanation in worker.failures.items():
        *log, reason = explanation.split("\n", explanation.startswith("The full log"))
        say("\n".join(["", *log, f"error: {label} failed: {reason}"]))
    for task in worker.requested if worker.finished else ():
        with suppress(BrokenPipeError):
            print(task.summary(), flush=True)


def run(task: ExperimentTask, workers: int = 1, scheduler_url: str = "") -> int:
    """What the `luigi` command does, for our own commands. Returns the exit status."""
    configure_luigi()
    _stop_quietly_on_signals()
    result = luigi.build(
        [task], workers=workers, scheduler_url=scheduler_url, detailed_summary=True
    )
    _report(result.worker)
    sys.stdout.flush()
    return 0 if result.worker.finished else 1
