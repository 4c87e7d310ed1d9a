"""The main tables as plain text."""

from collections.abc import Iterable

from pipeline.report.blocks import Cell, Column, Section, Table
from pipeline.report.table_layout import column_cells, figure_text, has_published, is_text


def render_terminal(sections: Iterable[Section]) -> str:
    return "\n".join(
        _table(section.title, block)
        for section in sections
        for block in section.blocks
        if isinstance(block, Table) and block.main
    )


def _table(section_title: str, table: Table) -> str:
    cells = column_cells(table)
    columns = [_padded(["", table.row_heading, *(row.label for row in table.rows)], left=True)]
    columns += map(_column, table.columns, cells)
    groups, *lines = ("  ".join(line).rstrip() for line in zip(*columns, strict=True))
    notes = [table.note, "In brackets: published." if any(map(has_published, cells)) else ""]
    parts = [f"{section_title}: {table.title}", groups, *lines, " ".join(notes).strip()]
    return "".join(f"{part}\n" for part in parts if part)


def _column(column: Column, cells: list[Cell]) -> list[str]:
    texts = [figure_text(cell.value, column.decimals) for cell in cells]
    if has_published(cells):
        printed = [figure_text(cell.published, column.decimals) for cell in cells]
        brackets = _padded([text and f"({text})" for text in printed], left=False)
        texts = [f"{ours} {theirs}" for ours, theirs in zip(texts, brackets, strict=True)]
    return _padded([column.group, column.label, *texts], left=is_text(cells))


def _padded(texts: list[str], left: bool) -> list[str]:
    width = max(map(len, texts))
    return [text.ljust(width) if left else text.rjust(width) for text in texts]
