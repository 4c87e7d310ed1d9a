"""Which experiments and sweeps use a work folder, so that `status` and `clean` can plan them."""

from dataclasses import dataclass
from pathlib import Path

from luigi.task_register import Register

from pipeline.config.loading import experiment_file
from pipeline.engine.keys import short_digest
from pipeline.engine.manifest import read_record, write_record
from pipeline.engine.publication import Publication
from pipeline.engine.store import Store
from pipeline.stages import register_stages


@dataclass(frozen=True)
class Registration:
    path: Path
    name: str
    family: str
    parameters: dict[str, str]

    def plan(self, store: Store) -> Publication:
        """As it would run today. Raises DataError if its files are gone or wrong."""
        register_stages()
        kind = Register.get_task_cls(self.family)
        task = kind.from_str_params({**self.parameters, "workdir": str(store.workdir)})
        task.upstream()
        return task


def register(task: Publication) -> None:
    file = experiment_file(task.experiment)
    source = task.experiment if file.stem == task.experiment else str(file)
    parameters = {**task.own_parameters(), "experiment": source}
    record = {"name": task.name, "family": task.task_family, "parameters": parameters}
    path = task.store.experiments / f"{short_digest([task.name, source])}.json"
    if read_record(path) != record:
        write_record(record, path)


def registrations(store: Store) -> list[Registration]:
    records = {path: read_record(path) for path in store.experiments.glob("*.json")}
    found = [Registration(path, **record) for path, record in records.items() if record]
    return sorted(found, key=lambda registration: (registration.name, registration.path))
