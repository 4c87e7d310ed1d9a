"""Tables of systems against metrics, with the published figures beside ours."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from lexnorm.metrics.metric import Metric
from pipeline.report.blocks import Cell, Column, Row, Table
from pipeline.report.results import PRINTED_SUFFIX, Results

_DESCRIPTIONS = {
    "mt": "character-block MT",
    "mt21": "two-step MT, first step",
    "mt22": "two-step MT, second step",
    "sl": "sequence labelling",
    "sc": "spell checker",
    "ucs": "corpus similarity",
    "ucs_printed": "Eq. 1",
    "ucs_surface": "no word vectors",
    "channel": "learned edits",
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
    description = _DESCRIPTIONS.get(system) or _DESCRIPTIONS.get(
        system.removesuffix(PRINTED_SUFFIX)
    )
    return f"{system}: {description}" if description else system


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
    return scored_cell(metric, results.gold, predicted, results.counterpart(system, metric))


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
            [Cell(published=results.published_figure(other.figures, metric)) for metric in metrics],
        )
        for key, other in results.published.others.items()
        if any(results.published_figure(other.figures, metric) is not None for metric in metrics)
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
