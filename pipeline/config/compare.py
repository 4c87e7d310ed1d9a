"""The `compare` key: finished systems that are scored side by side on the experiment's tests."""

from dataclasses import dataclass, field

from pipeline.config.base_model import BaseModel


@dataclass(frozen=True)
class CompareSettings:
    models: dict[str, BaseModel] = field(default_factory=dict)
    # Their models are trained in the same work folder, unless they are there already.
    experiments: tuple[str, ...] = ()
    symspellpy: bool = False

    def __post_init__(self) -> None:
        if not self.systems() or len(set(self.systems())) < len(self.systems()):
            raise ValueError("allowed: one or more systems, each with a name of its own")

    def systems(self) -> list[str]:
        return [*self.models, *self.experiments, *["symspellpy"] * self.symspellpy]
