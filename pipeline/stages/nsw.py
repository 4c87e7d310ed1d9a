"""Sproat et al.'s classifier of non-standard words."""

import json
from dataclasses import astuple, replace
from pathlib import Path
from typing import Any

from corpora.nsw.domains import Domain
from corpora.nsw.tags import TaggedSentence
from pipeline.config.nsw import DomainSource
from pipeline.engine.stage import Label, Stage
from pipeline.engine.task import ExperimentTask
from pipeline.stages.contribution import Contribution


def contribute(task: ExperimentTask) -> Contribution:
    from pipeline.stages.nsw_tables import NswSavedSection, NswSlidesSection

    result = Contribution(model={"nsw": task.stage(NswClassifier)})
    if task.config.nsw.domains:
        result.sections.append(task.stage(NswSlidesSection))
    if task.config.nsw.score_saved:
        result.sections.append(task.stage(NswSavedSection))
    return result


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


class NswData(Stage):
    """Reads one domain's tagged sentences."""

    domain = Label("The domain's name, or its file's")

    @property
    def source(self) -> DomainSource:
        return self.config.nsw.sources()[self.domain]

    def settings(self) -> Any:
        return {"source": self.source}

    def named_code(self) -> tuple[str, ...]:
        return ("corpora.nsw.domains",)  # the readers, which `source.open()` hands out

    def setting_name(self, key: str) -> str:
        return self.source.label

    def build(self, out: Path, inputs: Any, settings: Any) -> None:
        sentences = list(map(astuple, settings["source"].open().sentences()))
        (out / "sentences.json").write_text(json.dumps(sentences), encoding="utf-8")
        size = f"{len({tokens for tokens, _ in sentences}):,} distinct sentences"
        (out / "size.txt").write_text(size, encoding="utf-8")


def read_domain(source: DomainSource, folder: Path) -> Domain:
    """The domain, with its sentences taken from the output of NswData."""
    rows = json.loads((folder / "sentences.json").read_bytes())
    sentences = [TaggedSentence(tuple(tokens), tuple(tags)) for tokens, tags in rows]
    return replace(source.open(), sentences=lambda: sentences)


class NswClassifier(Stage):
    """Trains the saved classifier, ensemble and CART, on all domains and the templates."""

    memory_gb = 2

    def requires(self) -> dict[str, Any]:
        return training_inputs(self)

    def settings(self) -> Any:
        return {"domains": self.config.nsw.sources(), "seed": self.config.nsw.seed}

    def build(self, out: Path, inputs: Any, settings: Any) -> None:
        from lexnorm.nsw.dictionary import Dictionary
        from lexnorm.nsw.training import Trainer

        domains = read_domains(inputs, settings)
        Trainer(Dictionary.load(inputs["dictionary"]), domains, settings["seed"]).save(out)


def training_inputs(stage: Stage) -> dict[str, Any]:
    return {
        "dictionary": stage.stage(NswDictionary),
        "data": {name: stage.stage(NswData, domain=name) for name in stage.config.nsw.sources()},
    }


def read_domains(inputs: Any, settings: Any) -> list[Domain]:
    return [read_domain(each, inputs["data"][name]) for name, each in settings["domains"].items()]
