"""The paper's word and sentence rerankers, and Table 4's systems."""

from pathlib import Path
from typing import Any, Generic, TypedDict

import luigi

from corpora.errors import DataError
from corpora.norm import read_norm, write_norm
from corpora.pairs import read_pairs
from lexnorm import rerank
from lexnorm.resources import Resources
from pipeline.engine.stage import Label, Stage
from pipeline.engine.task import ExperimentTask
from pipeline.stages.contribution import Contribution
from pipeline.stages.data import DevData, TestData, TrainingData
from pipeline.stages.generators import (
    DevLists,
    HeldOutLists,
    TestLists,
    available,
    noisy_words,
    read_lists,
    write_predictions,
)
from pipeline.stages.resources import resources
from pipeline.stages.shapes import Input

_TABLE4_RERANKER = "reranker2"
_SYSTEM = "Table 4's A or B; by default the whole system, C"


def contribute(task: ExperimentTask) -> Contribution:
    config = task.config
    if not _list_names(task, ""):
        raise DataError(f"{task.experiment}: rerank: every generator that feeds it has dropped out")
    result = Contribution(model={"rerank": task.stage(WordReranker)})
    # The whole system is in the table too, under its letter.
    table4 = {"system-A": "A", "system-B": "B", "system-C": ""} if config.rerank.table4 else {}
    if table4 and not ("ucs" in _list_names(task, "") and _list_names(task, "A")):
        result.notes.append("Table 4 is left out: it needs ucs and one other list.")
        table4 = {}
    for test in config.tests_for("words"):
        for name, system in {"rerank": "", **table4}.items():
            result.predictions[test, name] = task.stage(RerankedWords, system=system, test=test)
    variants = {variant: (variant, "") for variant in rerank.VARIANTS}
    variants |= {name: (_TABLE4_RERANKER, system) for name, system in table4.items()}
    for test in config.tests_for("sentences") if config.unlabelled else ():
        for name, (variant, system) in variants.items():
            result.predictions[test, name] = task.stage(
                RerankedSentences, reranker=variant, system=system, test=test
            )
    return result


def _list_names(task: ExperimentTask, system: str) -> list[str]:
    """A has no corpus similarity list, and B has it without the word vectors."""
    excluded = {*task.config.rerank.reported_only, *task.config.rerank.without}
    names = [name for name in task.config.generators if name not in excluded]
    if system:
        names = [name for name in names if name != "ucs"] + ["ucs_surface"] * (system == "B")
    return available(task, names)


def _lists(stage: Any, kind: type[Stage], **parameters: str) -> dict[str, Stage]:
    names = _list_names(stage, stage.system)
    return {name: stage.stage(kind, generator=name, **parameters) for name in names}


class _Learning(TypedDict):
    rerank: rerank.RerankSettings


class _WordInputs(TypedDict, Generic[Input]):
    train: Input
    lists: dict[str, Input]
    resources: dict[str, Input]


class WordReranker(Stage):
    """Trains maximum entropy on Table 1's features of the out-of-fold lists."""

    system = Label(_SYSTEM)
    memory_gb = 2

    def requires(self) -> _WordInputs[Stage]:
        return {
            "train": self.stage(TrainingData),
            "lists": _lists(self, HeldOutLists),
            "resources": resources(self, "vocabulary", "counts"),
        }

    def settings(self) -> _Learning:
        return {"rerank": self.config.rerank.learning()}

    def build(self, out: Path, inputs: _WordInputs[Path], settings: _Learning) -> None:
        pairs, lists = read_pairs(inputs["train"] / "pairs.tsv"), read_lists(inputs["lists"])
        shared = Resources(inputs["resources"])
        rerank.WordReranker.train(pairs, lists, shared, settings["rerank"]).save(out)


class _AppliedInputs(TypedDict, Generic[Input]):
    data: Input
    model: Input
    lists: dict[str, Input]
    resources: dict[str, Input]


class RerankedWords(Stage):
    """The word reranker's predictions for a test set."""

    system = Label(_SYSTEM)
    test = Label("The test set's key in `tests`")
    sees_test_data = True

    def requires(self) -> _AppliedInputs[Stage]:
        return {
            "data": self.stage(TestData, test=self.test),
            "model": self.stage(WordReranker, system=self.system),
            "lists": _lists(self, TestLists, test=self.test),
            "resources": resources(self, "vocabulary", "counts"),
        }

    def build(self, out: Path, inputs: _AppliedInputs[Path], settings: None) -> None:
        model = rerank.WordReranker.load(inputs["model"], Resources(inputs["resources"]))
        lists, tokens = read_lists(inputs["lists"]), noisy_words(inputs["data"])
        write_predictions({token: model.rank(token, lists) for token in tokens}, out)


class _SentenceInputs(_WordInputs[Input]):
    dev: Input
    dev_lists: dict[str, Input]


class SentenceReranker(Stage):
    """Trains one of rerankers 1 to 4, and tunes it on dev."""

    reranker = luigi.Parameter(default="", description="reranker1 to reranker4")
    system = Label(_SYSTEM)
    memory_gb = 2

    def requires(self) -> _SentenceInputs[Stage]:
        return {
            "train": self.stage(TrainingData),
            "lists": _lists(self, HeldOutLists),
            "dev": self.stage(DevData),
            "dev_lists": _lists(self, DevLists),
            "resources": resources(self, "vocabulary", "counts", "language_model"),
        }

    def settings(self) -> _Learning:
        return {"rerank": self.config.rerank.learning()}

    def build(self, out: Path, inputs: _SentenceInputs[Path], settings: _Learning) -> None:
        rerank.SentenceReranker.train(
            read_norm(inputs["train"] / "messages.norm")
            + read_norm(inputs["train"] / "listed.norm"),
            read_lists(inputs["lists"]),
            read_norm(inputs["dev"] / "messages.norm"),
            read_lists(inputs["dev_lists"]),
            Resources(inputs["resources"]),
            settings["rerank"],
            self.reranker,
        ).save(out)


class RerankedSentences(Stage):
    """Decodes a test set's messages, given which tokens to change."""

    reranker = Label("reranker1 to reranker4")
    system = Label(_SYSTEM)
    test = Label("The test set's key in `tests`")
    sees_test_data = True
    memory_gb = 2

    def requires(self) -> _AppliedInputs[Stage]:
        return {
            "data": self.stage(TestData, test=self.test),
            "model": self.stage(SentenceReranker, reranker=self.reranker, system=self.system),
            "lists": _lists(self, TestLists, test=self.test),
            "resources": resources(self, "vocabulary", "counts", "language_model"),
        }

    def build(self, out: Path, inputs: _AppliedInputs[Path], settings: None) -> None:
        model = rerank.SentenceReranker.load(inputs["model"], Resources(inputs["resources"]))
        lists, messages = read_lists(inputs["lists"]), read_norm(inputs["data"] / "messages.norm")
        predicted = (model.normalize(each.raw, each.one_word_changes(), lists) for each in messages)
        write_norm(predicted, out / "predictions.norm")
