"""Copying a finished stage to WORKDIR/NAME/, where people look for results."""

import shutil
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from pipeline.engine.execution import refuse_changes
from pipeline.engine.keys import short_digest
from pipeline.engine.manifest import damage, list_files, read_record, write_record
from pipeline.engine.messages import StageError
from pipeline.engine.stage import Stage
from pipeline.engine.store import locked, remove
from pipeline.engine.task import ExperimentTask

RECORD = ".stages.json"
_OUTDATED = "OUTDATED.txt"


class Publication(ExperimentTask):
    """The folder is replaced as a whole, so its files always come from one run."""

    @property
    def name(self) -> str:
        return self.experiment_name

    @property
    def folder(self) -> Path:
        return self.store.workdir / self.name

    def layout(self) -> dict[str, tuple[Stage, str]]:
        """For each path in the folder, a stage and a path in its output ("" for all of it)."""
        raise NotImplementedError

    @cached_property
    def _layout(self) -> dict[str, tuple[Stage, str]]:
        return self.layout()

    def requires(self) -> dict[str, Stage]:
        return {path: stage for path, (stage, _) in self._layout.items()}

    def summary(self) -> str:
        return f"Results are in {self.folder}"

    def _contents(self) -> dict[str, str | None]:
        return {
            path: (stage.manifest() or {}).get("content") for path, stage in self.inputs().items()
        }

    def is_current(self) -> bool:
        record = read_record(self.folder / RECORD)
        return (
            record is not None
            and record["contents"] == self._contents()
            and not damage(self.folder, record["files"])
        )

    def complete(self) -> bool:
        marked = (self.folder / _OUTDATED).exists()
        if self.force or marked or not self.is_current():
            return False
        return self.published_entries() == self.entries()

    def published_entries(self) -> dict[str, str]:
        return (read_record(self.folder / RECORD) or {}).get("stages", {})

    def entries(self) -> dict[str, str]:
        stages = self.upstream(distinct_by="place")
        return {stage.place: entry.name for stage in stages if (entry := stage.entry())}

    def prepare(self) -> None:
        """Before any work: refuse a foreign folder, and mark results that no longer hold."""
        # A scheduler must not take a run on other data or code for this one.
        inputs = {path: stage.task_id for path, stage in self.inputs().items()}
        self.task_id = f"{self.task_family}_{short_digest([str(self.folder), inputs])}"
        ours = (self.folder / RECORD).exists() or (self.folder / "results.json").exists()
        if self.folder == self.store.stages or (
            not ours and self.folder.exists() and any(self.folder.iterdir())
        ):
            raise StageError(
                f"{self.folder} holds something other than results; "
                "move it, rename the experiment or choose another --workdir"
            )
        if ours and not self.is_current():
            with suppress(FileNotFoundError):  # someone else is just replacing the folder
                (self.folder / _OUTDATED).write_text(
                    "The data, settings or code have changed since these results were made.\n"
                    "A run that finishes replaces them, and removes this file.\n",
                    encoding="utf-8",
                )

    def run(self) -> None:
        with locked(self.store.runs / f"{self.name}.lock"):
            if not self.complete():
                self._publish()

    def _publish(self) -> None:
        # Otherwise a slow run on old data could replace the results of a newer one.
        refuse_changes([name for stage in self.upstream() for name in stage.edited_data()])
        new, old = (self.store.runs / f"{self.name}.{suffix}" for suffix in ("new", "old"))
        if old.exists() and not self.folder.exists():  # killed between the two renames
            old.rename(self.folder)
        remove(new)
        try:
            for path, (stage, inner) in self._layout.items():
                stage.forget()
                if not stage.manifest():
                    raise StageError(f"{stage.label} was deleted during this run; run it again")
                (new / path).parent.mkdir(parents=True, exist_ok=True)
                copy = shutil.copyfile if inner else shutil.copytree
                copy(stage.folder / inner, new / path)
            record = {"contents": self._contents(), "stages": self.entries()}
            write_record({**record, "files": list_files(new)}, new / RECORD)
            self._keep_foreign_files(new)
            self.store.share(new)
            remove(old)
            if self.folder.exists():
                self.folder.rename(old)
            new.rename(self.folder)
            remove(old)
        finally:
            remove(new)

    def _keep_foreign_files(self, new: Path) -> None:
        """Someone's notes beside the results survive the next run."""
        published = (read_record(self.folder / RECORD) or {}).get("files", {})
        ours = {name.partition("/")[0] for name in published} | {_OUTDATED}
        for path in self.folder.iterdir() if self.folder.exists() else ():
            if path.name not in ours and not (new / path.name).exists():
                if path.is_dir() and not path.is_symlink():
                    shutil.copytree(path, new / path.name, symlinks=True)
                else:
                    shutil.copy2(path, new / path.name, follow_symlinks=False)
