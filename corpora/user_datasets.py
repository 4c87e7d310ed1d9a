"""A user's own file as a data set."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any

from corpora.catalogue import file_checksum
from corpora.dataset import Content, Dataset
from corpora.errors import DataError
from corpora.formats.abbreviations import read_abbreviations
from corpora.formats.flagged import read_han, read_li
from corpora.formats.liu import read_liu
from corpora.formats.sentiment140 import read_sentiment140
from corpora.formats.wnut import read_wnut
from corpora.headers import Columns, labelled_columns
from corpora.json_lines import read_field
from corpora.norm import read_norm
from corpora.pairs import read_pairs
from corpora.table import filled_rows, read_column
from corpora.textfile import extension, read_lines

_Reader = Callable[..., Iterable[Any]]
_READERS: dict[str, tuple[Content, _Reader]] = {
    "text": ("text", read_lines),
    "norm": ("messages", read_norm),
    "wnut": ("messages", read_wnut),
    "han": ("messages", read_han),
    "li": ("messages", read_li),
    "textproto": ("messages", read_abbreviations),
    "sentences": ("sentences", read_pairs),
    "pairs": ("pairs", read_pairs),
    "liu": ("pairs", read_liu),
    "sentiment140": ("text", lambda path, encoding: read_sentiment140([path], encoding)),
}
FORMATS = (*_READERS, "csv", "tsv", "jsonl")
_EXTENSIONS = {"json": "wnut", "ndjson": "jsonl"} | {
    name: name for name in ("norm", "textproto", "csv", "tsv", "jsonl")
}
_ROWS_TO_JUDGE_BY = 200  # so that a large file is not read whole to tell what it holds


def file_dataset(path: Path, format: str | None, encoding: str, column: str | None) -> Dataset:
    format = format or _EXTENSIONS.get(extension(path), "text")
    if format not in FORMATS:
        raise DataError(f"{path}: unknown format {format!r}; choose from {', '.join(FORMATS)}")
    content: Content
    read: _Reader
    read_texts = None
    if format in ("csv", "tsv"):
        content, text_column = _table_content(path, format, encoding, column)
        read_texts = partial(read_column, path, format, text_column, encoding)
        if content == "text":
            read = partial(read_column, dialect=format, column=column)
        else:
            read = partial(read_pairs, dialect=format)
    elif format == "jsonl":
        content, read = "text", partial(read_field, field=column)
    else:
        content, read = _READERS[format]
    return Dataset(
        str(path),
        f"The file {path.name}",
        content,
        read=partial(read, path, encoding=encoding),
        identity=lambda: [format, extension(path), encoding, column or "", file_checksum(path)],
        read_texts=read_texts,
    )


def _table_content(
    path: Path, dialect: str, encoding: str, column: str | None
) -> tuple[Content, str | None]:
    """What a table holds, and the column with its raw text if it names one."""
    first, rows = filled_rows(path, dialect, encoding)
    header = labelled_columns(first.cells)
    names = [cell.strip().lower() for cell in first.cells]
    if column or (not header and (len(names) == 1 or "text" in names)):
        return "text", column
    sample = list(islice(rows if header else chain([first], rows), _ROWS_TO_JUDGE_BY))
    raw = (header or Columns(0, 1, None)).raw
    phrases = sum(len(row.cell(raw).split()) > 1 for row in sample)
    content: Content = "sentences" if phrases > len(sample) / 2 else "pairs"
    return content, first.cells[raw] if header else None
