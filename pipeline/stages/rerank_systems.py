"""Which lists a reranker reads: in Table 4's systems, and at each step from the printed system."""

from pipeline.config.departures import PRINTED_LISTS, VECTORS, bearing_on, still_to_come
from pipeline.engine.task import ExperimentTask
from pipeline.stages.generators import available

_SIMILARITY = ("ucs", "ucs_printed")


def system_lists(task: ExperimentTask, system: str = "", step: str = "") -> dict[str, str]:
    """Each list's generator, and the departures that are undone in it.

    A has no corpus similarity list, and B has it without the word vectors.
    """
    excluded = {*task.config.rerank.reported_only, *task.config.rerank.without}
    names = [name for name in task.config.generators if name not in excluded]
    lacked = still_to_come(step)
    if "similarity" in lacked:
        names = ["ucs_printed" if name == "ucs" else name for name in names]
    if "more_lists" in lacked:
        names = [name for name in names if name in (*PRINTED_LISTS, "ucs")]
    if system == "A":
        names = [name for name in names if name not in _SIMILARITY]
    if system == "B":
        names = ["ucs_surface" if name == "ucs" else name for name in names]
    lacked += [VECTORS] if system else []
    return {name: " ".join(bearing_on(name, lacked)) for name in available(task, names)}
