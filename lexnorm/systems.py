"""Ranked candidates for single words, from any system that a saved model holds."""

from collections.abc import Sequence
from functools import cache

from corpora.message import fold
from lexnorm.adjustments import Adjustments
from lexnorm.best.model import Best
from lexnorm.errors import ModelError
from lexnorm.generator import Candidate, CandidateLists, Generator
from lexnorm.generators import generator_class
from lexnorm.saved_model import SavedModel

_TOKENS_AT_ONCE = 500


class Systems:
    def __init__(self, model: SavedModel, best: Best, adjustments: Adjustments) -> None:
        self._model, self._best, self._adjustments = model, best, adjustments
        self._generator = cache(self._load_generator)
        self.names = ["best", *["rerank"] * model.has("rerank"), *model.names_under("generators")]

    def candidates(self, words: Sequence[str], system: str, top: int) -> list[list[Candidate]]:
        if system not in self.names:
            known = ", ".join(self.names)
            raise ModelError(f"{self._model.path} has no system {system!r}; it has {known}")
        if top < 1:
            raise ValueError(f"top must be at least 1, not {top}")
        tokens = list(dict.fromkeys(map(fold, words)))
        lists: CandidateLists = {}
        for first in range(0, len(tokens), _TOKENS_AT_ONCE):
            lists |= self._lists(tokens[first : first + _TOKENS_AT_ONCE], system, top)
        allows = self._adjustments.allows
        return [[each for each in lists[fold(word)] if allows(each.word)][:top] for word in words]

    def _lists(self, tokens: Sequence[str], system: str, top: int) -> CandidateLists:
        if system == "best":
            return self._best.proposer.candidates(tokens)
        if system == "rerank":
            return self._reranked(tokens)
        return dict(zip(tokens, self._generator(system).candidates(tokens, top), strict=True))

    def _reranked(self, tokens: Sequence[str]) -> CandidateLists:
        from lexnorm.rerank import WordReranker

        reranker = WordReranker.load(self._model.part("rerank"), self._model.resources)
        depth = reranker.features.depth
        lists = {name: self._lists(tokens, name, depth) for name in reranker.list_names}
        return {token: reranker.rank(token, lists) for token in tokens}

    def _load_generator(self, name: str) -> Generator:
        folder = self._model.part(f"generators/{name}")
        return generator_class(name).load(folder, self._model.resources)
