"""The conversations inside the `chitchat-dataset` package."""

import json
from collections.abc import Iterator
from importlib.resources import files


def read_chitchat() -> Iterator[str]:
    # The package's own loader decodes in the locale's encoding and leaves the file open.
    conversations = json.loads((files("chitchat_dataset") / "dataset.json").read_bytes())
    for conversation in conversations.values():
        for turn in conversation["messages"]:
            for utterance in turn:
                yield utterance["text"]
