from collections.abc import Sequence

import numpy as np

class Trees:
    def __init__(
        self,
        nodes: Sequence[tuple[float, int, int, int]],
        values: Sequence[float],
        roots: Sequence[int],
        depths: Sequence[int],
        features: int,
        outputs: int,
        /,
    ) -> None: ...
    def predict(self, rows: np.ndarray, /) -> np.ndarray: ...

class DictionarySearch:
    def __init__(
        self,
        words: Sequence[str],
        costs: Sequence[float],
        rules: Sequence[tuple[str, str, float]],
        unseen_cost: float,
        repeat_cost: float,
        beam: int,
        margin: float,
        /,
    ) -> None: ...
    def search(self, token: str, top: int, /) -> list[tuple[str, float]]: ...

class OpenSearch:
    def __init__(
        self,
        words: Sequence[str],
        order: int,
        weight: float,
        rules: Sequence[tuple[str, str, float]],
        unseen_cost: float,
        repeat_cost: float,
        beam: int,
        margin: float,
        /,
    ) -> None: ...
    def search(self, token: str, top: int, /) -> list[tuple[str, float]]: ...
