"""Keeps every released import working. New code uses the new names."""

import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

# A released module, and the modules that now hold its names.
MOVED: dict[str, tuple[str, ...]] = {
    "lexnorm.best": (),
    "lexnorm.adjustments": ("lexnorm.editing.adjustments",),
    "lexnorm.arguments": ("lexnorm.text.arguments",),
    "lexnorm.best.ablation": ("lexnorm.training.ablation",),
    "lexnorm.best.boosting": ("lexnorm.training.boosting",),
    "lexnorm.best.calibration": ("lexnorm.training.calibration",),
    "lexnorm.best.caution": ("lexnorm.model.caution",),
    "lexnorm.best.choices": ("lexnorm.model.choices",),
    "lexnorm.best.context_features": ("lexnorm.model.context_features",),
    "lexnorm.best.decisions": ("lexnorm.model.decisions",),
    "lexnorm.best.memory": ("lexnorm.model.memory",),
    "lexnorm.best.message_folds": ("lexnorm.training.message_folds",),
    "lexnorm.best.model": ("lexnorm.model.best",),
    "lexnorm.best.options": ("lexnorm.model.options",),
    "lexnorm.best.outcomes": ("lexnorm.training.outcomes",),
    "lexnorm.best.parts": ("lexnorm.model.learned",),
    "lexnorm.best.precomputed": ("lexnorm.model.precomputed", "lexnorm.training.precomputing"),
    "lexnorm.best.profiles": ("lexnorm.model.profiles", "lexnorm.text.tokens"),
    "lexnorm.best.proposer": ("lexnorm.model.proposer",),
    "lexnorm.best.reading": ("lexnorm.model.reading",),
    "lexnorm.best.recasing": ("lexnorm.model.recasing",),
    "lexnorm.best.recasing_training": ("lexnorm.training.recasing_training",),
    "lexnorm.best.settings": ("lexnorm.training.settings",),
    "lexnorm.best.slurs": ("lexnorm.training.slurs",),
    "lexnorm.best.stand_ins": ("lexnorm.training.stand_ins",),
    "lexnorm.best.supervision": ("lexnorm.training.supervision",),
    "lexnorm.best.training": ("lexnorm.training.rankers",),
    "lexnorm.best.word_features": ("lexnorm.model.word_features",),
    "lexnorm.best.word_ranking": ("lexnorm.model.word_ranking",),
    "lexnorm.best.word_training": ("lexnorm.training.word_training",),
    "lexnorm.block_alignment": ("lexnorm.training.block_alignment",),
    "lexnorm.block_learning": ("lexnorm.training.block_learning",),
    "lexnorm.blocks": ("lexnorm.resources.blocks",),
    "lexnorm.casing": ("lexnorm.text.casing",),
    "lexnorm.changes": ("lexnorm.text.changes",),
    "lexnorm.corpus_counts": ("lexnorm.resources.corpus_counts",),
    "lexnorm.edit_rules": ("lexnorm.edit_model.rules",),
    "lexnorm.edit_search": ("lexnorm.edit_model.search",),
    "lexnorm.editor": ("lexnorm.editing.editor", "lexnorm.text.edits"),
    "lexnorm.explanation": ("lexnorm.editing.explanation",),
    "lexnorm.folds": ("lexnorm.training.folds",),
    "lexnorm.induction": ("lexnorm.training.induction",),
    "lexnorm.lexicon": ("lexnorm.resources.lexicon",),
    "lexnorm.nsw.files": ("lexnorm.streams.tagged",),
    "lexnorm.phrases": ("lexnorm.translation.phrases",),
    "lexnorm.pronunciations": ("lexnorm.resources.pronunciations",),
    "lexnorm.running_text": ("lexnorm.editing.running_text",),
    "lexnorm.saved_model": ("lexnorm.resources.saved_model",),
    "lexnorm.spelling": ("lexnorm.text.spelling",),
    "lexnorm.splits": ("lexnorm.training.splits",),
    "lexnorm.systems": ("lexnorm.editing.systems",),
    "lexnorm.tokens": ("lexnorm.text.tokens",),
    "lexnorm.vocabulary": ("lexnorm.resources.vocabulary",),
    "lexnorm.word_lists": ("lexnorm.resources.word_lists",),
    "lexnorm.word_priors": ("lexnorm.resources.word_priors",),
    "lexnorm.word_table": ("lexnorm.resources.word_table",),
}


def moved_names(module: str, *homes: str) -> Callable[[str], Any]:
    """A module's `__getattr__`, which finds the names that have left it for `homes`.

    >>> moved_names("old", "math")("floor")(2.5)
    2
    """

    def find(name: str) -> Any:
        for home in () if name.startswith("__") else map(import_module, homes):
            if hasattr(home, name):
                return getattr(home, name)
        raise AttributeError(f"module {module!r} has no attribute {name!r}")

    return find


class _OldNames:
    """An import hook. A module that moved whole is the same object under both names."""

    def find_spec(self, name: str, path: Sequence[str] | None, target: Any = None) -> Any:
        if name not in MOVED:
            return None
        return ModuleSpec(name, self, is_package=not MOVED[name])  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        homes = [import_module(home) for home in MOVED[module.__name__]]
        if len(homes) == 1:
            sys.modules[module.__name__] = homes[0]
            return
        for home in reversed(homes):
            vars(module).update((k, v) for k, v in vars(home).items() if not k.startswith("__"))


def install() -> None:
    if not any(isinstance(finder, _OldNames) for finder in sys.meta_path):
        sys.meta_path.append(_OldNames())
