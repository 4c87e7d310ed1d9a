"""Two-sided tables: lists of noisy–standard pairs, and raw sentences with their corrections."""

import csv
import logging
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from corpora.headers import Columns, labelled_columns
from corpora.message import Pair
from corpora.table import Row, check_quotes, check_width, read_rows
from corpora.textfile import atomic_output, extension, line_error, tidy

logger = logging.getLogger(__name__)
_MOST_COUNT_DIGITS = 18  # any such number fits in 64 bits
_CHARACTERS_SHOWN = 40  # of a cell, in an error


def read_pairs(path: str | Path, encoding: str = "utf-8", dialect: str | None = None) -> list[Pair]:
    """Rows of `noisy, standard[, count]` as they are written: CSV for `.csv`, otherwise TSV.

    A header is optional and may order the columns freely. A row with an empty side is left out,
    with a warning.
    """
    pairs, incomplete = [], []
    for line, pair in _numbered_pairs(path, encoding, dialect or _dialect(path)):
        if pair.noisy and pair.standard:
            pairs.append(pair)
        else:
            incomplete.append(line)
    if incomplete:
        others = f" (and {len(incomplete) - 1} more)" if len(incomplete) > 1 else ""
        logger.warning("%s", line_error(path, incomplete[0], f"left out, a side is empty{others}"))
    return pairs


def _dialect(path: str | Path) -> str:
    return "csv" if extension(path) == "csv" else "tsv"


def _numbered_pairs(path: str | Path, encoding: str, dialect: str) -> Iterator[tuple[int, Pair]]:
    rows: Iterator[Row] = (row for row in read_rows(path, dialect, encoding) if not row.is_blank)
    first = next(rows, None)
    if first is None:
        return
    if len(first.cells) < 2:
        between = "a tab" if dialect == "tsv" else "a comma or semicolon"
        raise line_error(path, first.line, f"expected noisy and standard text, {between} between")
    header = labelled_columns(first.cells)
    columns = header or Columns(0, 1, 2)
    only_titles = not header
    for row in rows if header else chain([first], rows):
        if only_titles and labelled_columns(row.cells):
            raise line_error(path, row.line, "this is the header; remove the rows above it")
        only_titles = only_titles and not row.cell(1).strip()
        check_quotes(path, first, row)
        if header:
            check_width(path, first, row)
        elif any(map(str.strip, row.cells[3:])):
            cause = f"{len(row.cells)} columns; head the two that matter 'noisy' and 'standard'"
            raise line_error(path, row.line, cause)
        noisy, standard = tidy(row.cell(columns.raw)), tidy(row.cell(columns.standard))
        yield row.line, Pair(noisy, standard, _frequency(path, row, columns.frequency))


def _frequency(path: str | Path, row: Row, column: int | None) -> int:
    cell = "" if column is None else row.cell(column).strip().removesuffix(".0")
    if cell and not (cell.isdecimal() and len(cell) <= _MOST_COUNT_DIGITS):
        cause = (
            f"expected a count, found {cell[:_CHARACTERS_SHOWN]!r}; "
            f"quote a cell that holds {row.delimiter!r}, "
            "or head the two columns that matter 'noisy' and 'standard'"
        )
        raise line_error(path, row.line, cause)
    return int(cell or 1)


def write_pairs(pairs: Iterable[Pair], path: str | Path) -> None:
    with atomic_output(path) as file:
        delimiter = "," if _dialect(path) == "csv" else "\t"
        writer = csv.writer(file, delimiter=delimiter, lineterminator="\n")
        writer.writerow(Pair._fields)
        writer.writerows(pairs)
