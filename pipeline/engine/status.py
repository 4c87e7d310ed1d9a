"""What is done, what would run and why. Nothing is run or written."""

from dataclasses import dataclass
from typing import Any, Literal

from luigi.task import flatten

from pipeline.engine.keys import flattened
from pipeline.engine.manifest import damage, read_record
from pipeline.engine.publication import Publication
from pipeline.engine.stage import Stage, each_stage

_NEW = "it has not run yet"


@dataclass(frozen=True)
class StageStatus:
    label: str
    # A stage that `follows` waits for an input, and runs unless that comes out as it did before.
    state: Literal["done", "running", "would run", "follows"]
    reasons: tuple[str, ...] = ()


def stage_statuses(task: Publication) -> list[StageStatus]:
    published = task.published_entries()
    statuses: dict[str, StageStatus] = {}
    causes: dict[str, list[str]] = {}  # of each stage that isn't done, as its followers give them
    for stage in task.upstream():
        if stage.manifest():
            statuses[stage.task_id] = StageStatus(stage.label, "done")
            continue
        own, entry = _own_reasons(stage, published.get(stage.place)), stage.entry()
        inherited = [c for each in flatten(stage.inputs()) for c in causes.get(each.task_id, ())]
        passed_on = [
            reason if reason.endswith(" changed") else f"{stage.label} has to run"
            for reason in own
            if not (inherited and reason == _NEW)
        ]
        causes[stage.task_id] = list(dict.fromkeys(passed_on + inherited))
        if entry and entry.is_running():
            statuses[stage.task_id] = StageStatus(stage.label, "running")
        elif own:
            reasons = own if own == [_NEW] else dict.fromkeys(own + inherited)
            statuses[stage.task_id] = StageStatus(stage.label, "would run", tuple(reasons))
        else:
            statuses[stage.task_id] = StageStatus(
                stage.label, "follows", tuple(causes[stage.task_id])
            )
    return list(statuses.values())


def _own_reasons(stage: Stage, published: str | None) -> list[str]:
    entry = stage.entry()
    if entry and (manifest := read_record(entry.manifest)):
        return [f"its output is not whole: {damage(entry.output, manifest['files'])}"]
    if entry and entry.name == published:
        return ["its output was deleted"]
    earlier = _earlier_recipe(stage, published)
    reasons = _changes(stage, earlier) if earlier else []
    if entry and entry.log.exists():
        return [*reasons, f"its last try did not finish (see {entry.log})"]
    return reasons or ([_NEW] if entry or not earlier else [])


def _earlier_recipe(stage: Stage, published: str | None) -> dict[str, Any] | None:
    """That of the published results, or else the newest under the same label."""
    if published and (manifest := read_record(stage.store.stages / published / "manifest.json")):
        return manifest["recipe"]
    paths = (stage.store.stages / stage.task_family).glob("*/manifest.json")
    alike = [each for each in map(read_record, paths) if each and each["stage"] == stage.label]
    return max(alike, key=lambda each: each["finished"])["recipe"] if alike else None


def _changes(stage: Stage, earlier: dict[str, Any]) -> list[str]:
    now = stage.recipe()

    def differing(kind: str) -> list[str]:
        keys = {**now[kind], **earlier[kind]}
        return [key for key in keys if now[kind].get(key, ...) != earlier[kind].get(key, ...)]

    labels = flattened(each_stage(lambda each: each.label, stage.inputs()))
    names = [stage.setting_name(key) for key in differing("settings")]
    names += [source.partition(":")[0] for source in differing("code")]
    names += [f"the version of {package}" for package in differing("versions")]
    if now["inputs"].keys() != earlier["inputs"].keys():
        names.append(f"the set of inputs of {stage.label}")
    else:
        names += [f"the output of {labels[k]}" for k in differing("inputs") if now["inputs"][k]]
    return [f"{name} changed" for name in dict.fromkeys(names)]
