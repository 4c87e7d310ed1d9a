"""report.html: one file that needs no network."""

from collections import Counter
from dataclasses import asdict
from itertools import groupby

import jinja2
import yaml

from pipeline.report import table_layout
from pipeline.report.blocks import Block, Column, Table
from pipeline.report.document import Report
from pipeline.report.plots import plot_svg

# Beyond this a list is no longer browsed, and the page gets slow.
MOST_ERRORS_SHOWN = 2000
_ROWS_OF_FRAME = 3  # what a card's caption, heading and notes take
_LEAST_FILL = 0.8  # of a card that is stretched to its neighbour's height


def render_html(report: Report) -> str:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("pipeline.report", "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(
        figure_text=table_layout.figure_text,
        interval_text=table_layout.interval_text,
        shown_columns=_shown_columns,
        column_groups=_column_groups,
        runs_of_blocks=_runs_of_blocks,
        plot_svg=plot_svg,
        Counter=Counter,
        most_errors_shown=MOST_ERRORS_SHOWN,
    )
    config = asdict(report.provenance)["config"]
    return environment.get_template("page.html").render(
        report=report,
        config=yaml.safe_dump(config, sort_keys=False, allow_unicode=True) if config else "",
    )


def _shown_columns(table: Table) -> list[dict[str, Column | bool]]:
    return [
        {
            "column": column,
            "paired": table_layout.has_published(cells),
            "text": table_layout.is_text(cells),
        }
        for column, cells in zip(table.columns, table_layout.column_cells(table), strict=True)
    ]


def _column_groups(table: Table) -> list[tuple[str, int]]:
    """Each shared heading, with the number of cells that it spans."""
    widths = [1 + table_layout.has_published(cells) for cells in table_layout.column_cells(table)]
    runs = groupby(zip(table.columns, widths, strict=True), key=lambda each: each[0].group)
    return [(group, sum(width for _, width in members)) for group, members in runs]


def _runs_of_blocks(blocks: list[Block]) -> list[tuple[str, list[Block]]]:
    """Neighbours of one kind and height, which the page sets side by side where they fit."""
    runs: list[tuple[str, list[Block]]] = []
    for block in blocks:
        kind, members = runs[-1] if runs else ("", [])
        if kind == block.kind and all(_are_about_as_tall(block, each) for each in members):
            members.append(block)
        else:
            runs.append((block.kind, [block]))
    return runs


def _are_about_as_tall(first: Block, second: Block) -> bool:
    if not (isinstance(first, Table) and isinstance(second, Table)):
        return True
    shorter, taller = sorted(len(table.rows) + _ROWS_OF_FRAME for table in (first, second))
    return shorter >= _LEAST_FILL * taller
