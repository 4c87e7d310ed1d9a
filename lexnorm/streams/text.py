"""Plain text: one message a line."""

from collections.abc import Iterator
from pathlib import Path

from corpora.textfile import exact_lines
from lexnorm.streams.format import Outcome, Record, RunningTextFormat, split_line
from lexnorm.streams.json_lines import changes_as_data, to_json


class TextFormat(RunningTextFormat):
    def _read(self, path: str | Path) -> Iterator[Record]:
        for line in exact_lines(path, self.layout.encoding):
            bom, text, end = split_line(line)
            yield (
                Record("", text, text, "\n")
                if self.layout.changes
                else Record(bom, text, text, end)
            )

    def _render(self, record: Record, outcome: Outcome) -> str:
        if not self.layout.changes:
            return outcome.text
        changes = changes_as_data(outcome.changes)
        return to_json({"text": record.text, "normalized": outcome.text, "changes": changes})
