"""The conversations inside the `chitchat-dataset` package."""

import json
from collections.abc import Iterator
from importlib.resources import files
from typing import NamedTuple


class Utterance(NamedTuple):
    conversation: int
    sender: str
    text: str


def read_utterances() -> Iterator[Utterance]:
    # The package's own loader decodes in the locale's encoding and leaves the file open.
    conversations = json.loads((files("chitchat_dataset") / "dataset.json").read_bytes())
    for number, conversation in enumerate(conversations.values()):
        for turn in conversation["messages"]:
            for utterance in turn:
                yield Utterance(number, utterance["sender"], utterance["text"])


def read_chitchat() -> Iterator[str]:
    return (utterance.text for utterance in read_utterances())
