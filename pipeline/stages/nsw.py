"""Sproat et al.'s classifier of non-standard words, and its tables."""

from pathlib import Path
from typing import Any

from pipeline.engine.stage import Stage
from pipeline.engine.task import ExperimentTask


def letter_model(task: ExperimentTask) -> Stage:
    """For the normalizer's features. `lexnorm.nsw.token_tags.TokenTags.load` reads its folder."""
    return task.stage(NswLetterModel)


class NswDictionary(Stage):
    """Gathers what the English word lists and CMUdict know of each spelling."""

    def build(self, out: Path, inputs: Any, settings: Any) -> None:
        from lexnorm.nsw.dictionary import Dictionary

        Dictionary.build().save(out)


class NswLetterModel(Stage):
    """Trains letter models for ASWD, LSEQ and EXPN from the dictionary alone."""

    def requires(self) -> dict[str, Any]:
        return {"dictionary": self.stage(NswDictionary)}

    def build(self, out: Path, inputs: Any, settings: Any) -> None:
        from lexnorm.nsw.dictionary import Dictionary
        from lexnorm.nsw.dictionary_letters import dictionary_letters

        dictionary_letters(Dictionary.load(inputs["dictionary"])).save(out)
