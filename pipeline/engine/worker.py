"""Luigi's worker, taught to wait for its colleagues, show progress and keep the cause of a failure.

Luigi has no public hooks for these, so this class overrides some of its private methods. The tests
with real processes cover each.
"""

import os
import signal
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import luigi.worker
from luigi.rpc import RPCError
from luigi.scheduler import DONE, FAILED, PENDING

from pipeline.engine.execution import cause, say
from pipeline.engine.publication import Publication
from pipeline.engine.registry import register
from pipeline.engine.selection import select, whole_experiment
from pipeline.engine.stage import Stage
from pipeline.engine.store import Store
from pipeline.engine.task import ExperimentTask, OwnTask

_PROGRESS_SECONDS = 20


class Worker(luigi.worker.Worker):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.failures: dict[str, str] = {}  # by label
        self.requested: list[OwnTask] = []
        self.finished = False  # whether all that was requested now stands
        self._stores: list[Store] = []
        self._limits: dict[str, int] | None = None
        self._retried: set[str] = set()
        self._awaited: set[str] = set()
        self._started: dict[str, float] = {}
        self._next_progress = 0.0

    def add(self, task: luigi.Task, *args: Any, **kwargs: Any) -> bool:
        if not isinstance(task, OwnTask) or self._started:
            return super().add(task, *args, **kwargs)
        try:
            chosen = self._plan(task) if isinstance(task, ExperimentTask) else [task]
        except Exception as error:
            raise SystemExit(f"error: {cause(error)}") from error
        self.requested += chosen
        added = [super(Worker, self).add(each, *args, **kwargs) for each in chosen]
        return all(added)

    def _plan(self, task: ExperimentTask) -> list[Any]:
        whole = whole_experiment(task) if isinstance(task, Stage) else task
        assert isinstance(whole, Publication)
        chosen = select(task) if isinstance(task, Stage) and not task.planned else [task]
        whole.upstream()  # whatever can't be planned fails here, before any work
        task.store.start_run()
        self._stores.append(task.store)
        register(whole)
        whole.prepare()
        return chosen

    def run(self) -> bool:
        succeeded = super().run()
        for task in () if self.failures else self.requested:
            if not task.is_current():
                self.failures[task.label] = "it did not get to run; run the command again"
        self.finished = bool(self.requested) and not self.failures
        if self.finished:
            # Luigi's exit status would count all that colleagues ran as not done.
            self._get_work_response_history.clear()
            self._add_task_history += [
                (task, DONE, True)
                for task, status, _ in self._add_task_history
                if status == PENDING
            ]
        return succeeded

    def __exit__(self, kind: Any, error: BaseException | None, traceback: Any) -> None:
        for process in self._running_tasks.values():
            if process.is_alive():
                process.terminate()
                process.join()
        for store in self._stores:
            store.end_run()
        super().__exit__(kind, error, traceback)
        if isinstance(error, RPCError):
            raise SystemExit(f"error: no luigid answers at {self._scheduler._url}") from error
        if isinstance(error, OSError):
            raise SystemExit(f"error: {error}") from error

    def _log_complete_error(self, task: luigi.Task, trace: str) -> None:
        """Luigi would go on, and then wait for ever for what depends on the task."""
        if not isinstance(task, OwnTask):
            return super()._log_complete_error(task, trace)
        raise SystemExit(f"error: {task.label} can't be planned: {trace.splitlines()[-1]}")

    def _log_dependency_error(self, task: luigi.Task, trace: str) -> None:
        self._log_complete_error(task, trace)

    def _add_task(self, *args: Any, **kwargs: Any) -> None:
        """Ask for no more than there is, or the stage would wait for ever."""
        if self._limits is None:
            self._limits = {r["name"]: r["num_total"] for r in self._scheduler.resource_list()}
        if isinstance(self._scheduled_tasks.get(kwargs["task_id"]), Stage):
            kwargs["resources"] = {
                name: min(amount, max(self._limits[name], 1))
                for name, amount in kwargs.get("resources", {}).items()
                if name in self._limits
            }
        super()._add_task(*args, **kwargs)

    def _run_task(self, task_id: str) -> None:
        self._started[task_id] = time.time()
        super()._run_task(task_id)

    def _handle_next_task(self) -> None:
        super()._handle_next_task()
        now = time.time()
        if now < self._next_progress:
            return
        self._next_progress = now + _PROGRESS_SECONDS
        for task_id, process in self._running_tasks.items():
            seconds = now - self._started[task_id]
            if seconds > _PROGRESS_SECONDS / 2 and (log := _log_of(process.task)):
                say(f"         {process.task.label}, {seconds:.0f} s so far  {_last_line(log)}")

    def _email_task_failure(self, task: luigi.Task, explanation: str) -> None:
        if not isinstance(task, OwnTask):
            return super()._email_task_failure(task, explanation)
        if (status := self._running_tasks[task.task_id].exitcode) and status < 0:
            hint = ", as when memory runs out" if -status == signal.SIGKILL else ""
            log = f"The full log is {path}\n" if (path := _log_of(task)) else ""
            explanation = f"{log}killed by {signal.Signals(-status).name}{hint}"
        self.failures[task.label] = explanation
        say(f"FAILED   {task.label}; stages that don't need it go on")

    def _keep_alive(self, response: Any) -> bool:
        """Stay while stages that we need are with other workers, but not after a failure."""
        if self._assistant or not self.requested:
            return super()._keep_alive(response)
        if self.failures or self._stop_requesting_work:
            return False
        # A stage that failed elsewhere, perhaps because its worker died, gets one try here.
        for task_id in self._scheduler.task_list(FAILED, "", limit=False):
            if task := self._scheduled_tasks.get(task_id):
                if task_id in self._retried:
                    self.failures[task.label] = self._scheduler.fetch_error(task_id)["error"]
                    return False
                self._retried.add(task_id)
                super().add(task)
                return True
        for running in response.running_tasks:
            task = self._scheduled_tasks.get(running["task_id"])
            if task and task.task_id not in self._awaited:
                self._awaited.add(task.task_id)
                say(f"waiting  {task.label}: a worker on {running.get('host')} has it")
        return bool(response.n_pending_tasks or response.running_tasks)


def _log_of(task: luigi.Task) -> Path | None:
    entry = task.entry() if isinstance(task, Stage) else None
    return entry.log if entry else None


def _last_line(log: Path) -> str:
    """What the stage last said, such as its progress bar, unless that is the log's heading."""
    with suppress(OSError, IndexError), log.open("rb") as file:
        file.seek(max(file.seek(0, os.SEEK_END) - 500, 0))
        line = file.read().decode("utf-8", "replace").strip().splitlines()[-1]
        return "" if ", process " in line else line[:100]
    return ""
