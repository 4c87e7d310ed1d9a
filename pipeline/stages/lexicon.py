"""The lexicon that is induced from the unlabelled text."""

from pathlib import Path

from lexnorm.resources import Resources
from pipeline.engine.stage import Stage
from pipeline.stages.resources import Resource, resources


class InducedLexicon(Resource):
    """Finds noisy–standard pairs without labels, from the vectors and a self-taught error model."""

    resource = "lexicon"
    memory_gb = 2

    def requires(self) -> dict[str, Stage]:
        return resources(self, "vocabulary", "counts", "vectors")

    def build(self, out: Path, inputs: dict[str, Path], settings: None) -> None:
        from lexnorm.training.induction import induce_lexicon

        induce_lexicon(Resources(inputs)).save(out)
