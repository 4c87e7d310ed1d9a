"""A stage named on the command line stands for those of the experiment that fit its options."""

from luigi.task_register import Register

from pipeline.engine.luigi_adapter import default_of
from pipeline.engine.messages import StageError
from pipeline.engine.publication import Publication
from pipeline.engine.stage import Stage


def whole_experiment(stage: Stage) -> Publication:
    return stage.stage(Register.get_task_cls("FullExperiment"), part="")


def select(request: Stage) -> list[Stage]:
    given = {
        name: value
        for name, value in {**request.own_parameters(), "part": request.part}.items()
        if value != default_of(getattr(type(request), name))
    }
    stages = whole_experiment(request).upstream(distinct_by="place")
    family = [stage for stage in stages if type(stage) is type(request)]
    chosen = [
        stage
        for stage in family
        if all(getattr(stage, name) == value for name, value in given.items())
    ]
    if not chosen:
        present = [stage.label for stage in family] or sorted({s.task_family for s in stages})
        raise StageError(
            f"{request.experiment_name} has no stage {request.label}; it has {', '.join(present)}"
        )
    return [stage.clone(force=request.force) for stage in dict.fromkeys(chosen)]
