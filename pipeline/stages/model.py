"""The self-contained model folder."""

from pathlib import Path
from typing import TypedDict

from luigi.task import flatten

from pipeline.engine.stage import Stage
from pipeline.stages.contribution import contribution
from pipeline.stages.resources import Resource


class _ModelSettings(TypedDict):
    language: str
    description: str
    compact: bool


class SavedModel(Stage):
    """Gathers the trained parts, and the resources that they were trained with."""

    def requires(self) -> dict[str, Stage]:
        parts = contribution(self).model
        used = [stage for part in parts.values() for stage in part.upstream()]
        if self.config.compact:  # without those that only served to make others
            used = flatten([part.inputs() for part in parts.values()])
        shared = {f"resources/{each.resource}": each for each in used if isinstance(each, Resource)}
        return dict(sorted((shared | parts).items()))

    def settings(self) -> _ModelSettings:
        return {
            "language": self.config.language.code,
            "description": self.config.description,
            "compact": self.config.compact,
        }

    def build(self, out: Path, inputs: dict[str, Path], settings: _ModelSettings) -> None:
        from lexnorm.resources.saved_model import write_model

        write_model(out, settings["language"], inputs, settings["description"], settings["compact"])
