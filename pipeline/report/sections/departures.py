"""From Li & Liu's system as printed to ours, one departure a row."""

from collections.abc import Sequence

from pipeline.config.departures import DEPARTURES, PRINTED
from pipeline.report.blocks import Cell, Column, Row, Section, Table, Text
from pipeline.report.results import WordResults
from pipeline.report.score_tables import scored_cell, signatures


def departures_section(test_sets: Sequence[WordResults]) -> Section:
    """The systems are named after their steps, and come in order."""
    steps = list(test_sets[0].systems)
    columns = [
        column
        for results in test_sets
        for metric in results.main_metrics
        for column in (
            Column(f"{results.name}_{metric.key}", metric.label, results.title),
            Column(f"{results.name}_gain", "Gain", results.title),
        )
    ]
    rows = [
        Row(
            step,
            f"+ {DEPARTURES[step].label}" if before else "The system as printed",
            [cell for results in test_sets for cell in _cells(results, step, before)],
            highlight=step in (PRINTED, steps[-1]),
        )
        for before, step in zip(["", *steps], steps, strict=False)
    ]
    table = Table(
        "departures",
        "What each departure is worth",
        columns,
        rows,
        row_heading="Reranked system",
        signature=signatures(results.main_metrics[0] for results in test_sets),
        main=True,
    )
    introduction = Text(
        "Each row adds one departure from the paper to the row above, and trains the reranker "
        "again. The last row is rerank. A gain is in points over the row above, with a paired "
        "interval. It depends on the order: of two departures that mend the same errors, the "
        "first gets the credit."
    )
    return Section("departures", "From the printed system to ours", [introduction, table])


def _cells(results: WordResults, step: str, before: str) -> list[Cell]:
    (metric,), predicted = results.main_metrics, results.systems[step]
    if not before:
        published = results.counterpart("rerank", metric)
        return [scored_cell(metric, results.gold, predicted, published), Cell()]
    gain = metric.compare(results.gold, predicted, results.systems[before])
    return [scored_cell(metric, results.gold, predicted), Cell(gain.difference, gain.interval)]
