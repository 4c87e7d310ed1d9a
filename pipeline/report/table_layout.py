"""How the page and the terminal both show a table's cells."""

from pipeline.report.blocks import Cell, Table


def figure_text(value: float | str | None, decimals: int) -> str:
    if value is None or isinstance(value, str):
        return value or ""
    # Integers are counts, whatever else their column holds.
    return f"{value:z,.{0 if isinstance(value, int) else decimals}f}"


def interval_text(interval: tuple[float, float], decimals: int) -> str:
    """One decimal fewer than the figure: resampling can't tell more."""
    bounds = (figure_text(bound, max(decimals - 1, 0)) for bound in interval)
    return (" to " if interval[0] < 0 else "–").join(bounds)


def column_cells(table: Table) -> list[list[Cell]]:
    rows = [row.as_cells() for row in table.rows]
    return [[row[index] for row in rows] for index in range(len(table.columns))]


def has_published(cells: list[Cell]) -> bool:
    return any(cell.published is not None for cell in cells)


def is_text(cells: list[Cell]) -> bool:
    return any(isinstance(cell.value, str) for cell in cells)
