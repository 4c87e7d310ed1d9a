"""Which data the experiment used, and what it stands in for."""

from collections.abc import Sequence
from dataclasses import dataclass

from pipeline.report.blocks import Block, Column, Row, Section, Table, Text
from pipeline.report.published import published
from pipeline.report.results import data_title


@dataclass(frozen=True)
class DataUse:
    role: str  # such as "training" or "test"
    name: str
    description: str
    size: str = ""
    model_labelled: bool = False


def data_section(
    uses: Sequence[DataUse], beside_paper: bool = False, notes: Sequence[str] = ()
) -> Section:
    """`beside_paper` says that the report sets figures beside Li & Liu's."""
    caveats = []
    if any(use.model_labelled for use in uses):
        caveats.append(
            "The starter data is model-labelled: a language model wrote its messages and its "
            "labels. Figures on it show that the system works. They are no benchmark."
        )
    if beside_paper:
        families = {use.name.split("/")[0] for use in uses}
        caveats += [text for name, text in published().stand_ins.items() if name in families]
    columns = [Column("name", "Data"), Column("size", "Size"), Column("description", "What it is")]
    shown = [0, 1, 2] if any(use.size for use in uses) else [0, 2]
    rows = {}
    for use in uses:
        cells = (data_title(use.name, use.model_labelled), use.size, use.description)
        key = f"{use.role}:{use.name}"
        rows[key] = Row(key, use.role, [cells[index] for index in shown])
    table = Table(
        "data", "Data used", [columns[index] for index in shown], [*rows.values()], "Used for"
    )
    blocks: list[Block] = [Text(text, caveat=True) for text in (*caveats, *notes)]
    return Section("data", "Data", [*blocks, table])
