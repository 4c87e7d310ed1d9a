from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class BestSettings:
    generators: tuple[str, ...] = ("channel", "neighbours", "split", "rewrite")
    # Candidates read from each generator's list.
    depth: int = 12
    # A change is made when its confidence reaches this.
    threshold: float = 0.5
    # `keep` gives a change its token's casing; `learn` follows the labelled data's conventions.
    case: Literal["keep", "learn"] = "learn"
    forbid_slurs: bool = False
    # Pairs of the induced lexicon that join the labelled ones in training the word ranker.
    induced_pairs: int = 3000
    # The commonest word types of the unlabelled text, whose candidates are stored in the model.
    precomputed_types: int = 100_000
    ablation: bool = False
    seed: int = 1

    def __post_init__(self) -> None:
        if not 0 < self.threshold <= 1:
            raise ValueError("threshold must be above 0 and at most 1")
        if self.depth < 1:
            raise ValueError("depth must be at least 1")
        if min(self.induced_pairs, self.precomputed_types) < 0:
            raise ValueError("induced_pairs and precomputed_types must be 0 or more")
