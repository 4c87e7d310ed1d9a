"""What each generator and feature group is worth, and what it costs."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pipeline.report.blocks import Cell, Column, Row, Section, Table, Text
from pipeline.report.results import data_title


@dataclass(frozen=True)
class AblationRow:
    name: str
    kind: str  # such as "generator" or "feature group"
    figures: Mapping[str, float]  # by label, such as "F1", of the model without this part
    seconds: float | None = None  # the time that the part takes


def ablation_section(
    name: str, rows: Sequence[AblationRow], model_labelled: bool = False, note: str = ""
) -> Section:
    """The first row is the whole model; each other one leaves a part out."""
    whole = rows[0]
    columns = [Column("kind", "Kind")]
    for label in whole.figures:
        columns.append(Column(_key(label), "Score", label))
        columns.append(Column(f"{_key(label)}_change", "Change", label))
    columns.append(Column("seconds", "Time, s"))
    table = Table(
        "parts",
        f"Leaving one part out, on {data_title(name, model_labelled)}",
        columns,
        [_row(row, whole) for row in rows],
        row_heading="Part",
        note=note,
    )
    introduction = Text(
        "The first row is the whole model, and each other row is the model without one part. "
        "The more a score falls, the more the part is worth. The time is what the part costs."
    )
    return Section("ablation", "Ablation", [introduction, table])


def _row(row: AblationRow, whole: AblationRow) -> Row:
    cells = [Cell(row.kind)]
    for label, reference in whole.figures.items():
        figure = row.figures.get(label)
        change = None if figure is None or row is whole else figure - reference
        cells += [Cell(figure), Cell(change)]
    key = _key(f"{row.kind} {row.name}")
    return Row(key, row.name, [*cells, Cell(row.seconds)], highlight=row is whole)


def _key(label: str) -> str:
    return "_".join(re.findall(r"\w+", label.lower()))
