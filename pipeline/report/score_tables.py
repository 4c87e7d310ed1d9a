"""Tables of systems against metrics, with the published figures beside ours."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from lexnorm.metrics.metric import Metric
from pipeline.report.blocks import Cell, Column, Row, Table
from pipeline.report.results import Results

_DESCRIPTIONS = {
    "mt": "character-block MT",
    "mt21": "two-step MT, first step",
    "mt22": "two-step MT, second step",
    "sl": "sequence labelling",
    "sc": "spell checker",
    "ucs": "corpus similarity",
    "ucs_printed": "Eq. 1 as printed",
    "ucs_surface": "no word vectors",
    "rerank": "maximum entropy",
    "reranker1": "maxent",
    "reranker2": "maxent with context",
    "reranker3": "perceptron",
    "reranker4": "perceptron with context",
    "A": "without corpus similarity",
    "B": "without its word vectors",
    "C": "the whole system",
    "lookup": "most frequent replacement",
}


def system_label(system: str) -> str:
    return f"{system}: {_DESCRIPTIONS[system]}" if system in _DESCRIPTIONS else system


def signatures(metrics: Iterable[Metric[Any, Any]]) -> str:
    """One signature for each way of computing, led by all the metrics that share it."""
    keys: dict[str, dict[str, None]] = {}
    for metric in metrics:
        keys.setdefault(metric.signature.removeprefix(metric.key), {})[metric.key] = None
    return "; ".join(",".join(sharing) + method for method, sharing in keys.items())


def scored_cell(
    metric: Metric[Any, Any], gold: Any, predicted: Any, published: float | None = None
) -> Cell:
    score = metric.score(gold, predicted)
    return Cell(score.value, score.interval, published)


def system_cell(results: Results, metric: Metric[Any, Any], system: str, predicted: Any) -> Cell:
    printed = results.published.counterparts.get(system, {}).get(metric.key)
    return scored_cell(metric, results.gold, predicted, printed)


def score_table(
    results: Results,
    metrics: Sequence[Metric[Any, Any]],
    systems: Mapping[str, Any],
    note: str = "",
) -> Table:
    ours = [
        Row(
            system,
            system_label(system),
            [system_cell(results, metric, system, predicted) for metric in metrics],
            highlight=system in results.final_systems,
        )
        for system, predicted in systems.items()
    ]
    quoted = [
        Row(
            f"published_{key}",
            other.label,
            [Cell(published=other.figures.get(metric.key)) for metric in metrics],
        )
        for key, other in results.published.others.items()
        if any(metric.key in other.figures for metric in metrics)
    ]
    return Table(
        f"{results.name}_scores",
        results.title,
        [Column(metric.key, metric.label) for metric in metrics],
        ours + quoted,
        row_heading="System",
        note=note,
        signature=signatures(metrics),
        main=True,
    )
