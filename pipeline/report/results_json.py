"""results.json: every figure under `sections`, as section, table, row, column."""

import json
from collections import Counter
from dataclasses import asdict
from typing import Any

from pipeline.report.blocks import (
    BarPlot,
    Block,
    Cell,
    ErrorList,
    HeatMap,
    LinePlot,
    Section,
    Table,
    Text,
    Tree,
)
from pipeline.report.document import Report

FORMAT_VERSION = 1


def render_json(report: Report) -> str:
    document = {
        "format": FORMAT_VERSION,
        "title": report.title,
        "sections": {section.key: _section(section) for section in report.sections},
        **asdict(report.provenance),
    }
    return json.dumps(document, indent=1, ensure_ascii=False, allow_nan=False) + "\n"


def _section(section: Section) -> dict[str, Any]:
    keyed = [block for block in section.blocks if not isinstance(block, Text)]
    return {
        "title": section.title,
        "caveats": [each.text for each in section.blocks if isinstance(each, Text) and each.caveat],
        "tables": {block.key: {"title": block.title, **_figures(block)} for block in keyed},
    }


def _figures(block: Block) -> dict[str, Any]:
    match block:
        case Table():
            keys = [column.key for column in block.columns]
            rows = {
                row.key: dict(zip(keys, map(_cell, row.as_cells()), strict=True))
                for row in block.rows
            }
            return {"note": block.note, "signature": block.signature, "rows": rows}
        case LinePlot():
            return {"lines": {line.label: _rounded(line.points) for line in block.lines}}
        case BarPlot():
            bars = {
                label: dict(zip(block.categories, _rounded(values), strict=True))
                for label, values in block.series.items()
            }
            return {"bars": bars}
        case HeatMap():
            return {"labels": block.labels, "counts": block.counts}
        case Tree():
            return {"root": asdict(block.root)}
        case ErrorList():
            # Only counts: the errors quote data that may not be passed on.
            return {"counts": dict(Counter(mistake.category for mistake in block.mistakes))}
    return {}


def _cell(cell: Cell) -> dict[str, Any]:
    extras = {"interval": cell.interval, "published": cell.published}
    present = {key: _rounded(extra) for key, extra in extras.items() if extra is not None}
    return {"value": _rounded(cell.value), **present}


def _rounded(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return [_rounded(member) for member in value]
    return round(value, 4) if isinstance(value, float) else value
