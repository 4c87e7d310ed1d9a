"""The JSON of W-NUT 2015's shared task: a list of objects with `input` and `output` tokens."""

import json
from pathlib import Path

from corpora.errors import DataError
from corpora.message import Message
from corpora.textfile import line_error, read_lines, tidy

_SIDES = ("input", "output")


def read_wnut(path: str | Path, encoding: str = "utf-8") -> list[Message]:
    try:
        records = json.loads("\n".join(read_lines(path, encoding)))
    except json.JSONDecodeError as error:
        cause = f"not JSON ({error.msg}); one object a line is the format jsonl"
        raise line_error(path, error.lineno, cause) from None
    if not isinstance(records, list):
        raise DataError(f"{path}: expected a list of objects with 'input' and 'output'")
    messages = []
    for number, record in enumerate(records, 1):
        sides = [record.get(key) if isinstance(record, dict) else None for key in _SIDES]
        tokens = [
            tuple(map(tidy, side))
            for side in sides
            if isinstance(side, list) and all(isinstance(token, str) for token in side)
        ]
        if len(tokens) != 2 or len(tokens[0]) != len(tokens[1]):
            cause = "'input' and 'output' must be equally long lists of strings"
            raise DataError(f"{path}, message {number}: {cause}")
        messages.append(Message(*tokens))
    return messages
