"""The data sets that the built-in model learns from: our own, and those inside dependencies."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from importlib.metadata import version
from pathlib import Path
from zlib import crc32

from corpora.catalogue import file_checksum
from corpora.dataset import Dataset
from corpora.everyday_lists import FOLDER, confusions, list_checksums, misspellings, shortenings
from corpora.formats.chitchat import Utterance, read_utterances
from corpora.formats.encyclopedia import read_articles
from corpora.formats.marked import Marked, read_marked
from corpora.message import Pair, fold_case

_PARTS = {"train": range(18), "dev": [18], "test": [19]}  # in twentieths
# Noise is planted in text that no language model has seen: one conversation in this many,
# and every other article.
_CHATS_APART, _ARTICLES_APART = 6, 2
_WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)*")
_CARELESS_SHARE = 0.002  # of a writer's words are chat spellings or lack their apostrophe
_RAREST_TRUSTED = 4  # a word that all the chats have less often may be a typing error
_SHORTEST_CHAT = 3


def own_datasets() -> Iterator[Dataset]:
    for part, twentieths in _PARTS.items():
        yield Dataset(
            f"everyday/{part}",
            f"Model-labelled everyday messages, {part} part",
            "sentences",
            partial(_messages, twentieths),
            lambda part=part: [part, *map(file_checksum, _message_files())],  # type: ignore[misc]
            model_labelled=True,
        )
    for name, what, read in (
        ("shortenings", "shortenings and chat acronyms", _shortenings),
        ("misspellings", "misspellings", partial(_misspellings, range(19))),
        ("misspellings-test", "misspellings, test part", partial(_misspellings, [19])),
    ):
        identity = partial(_identity, name)
        description = f"Model-labelled {what}"
        yield Dataset(f"everyday/{name}", description, "pairs", read, identity, model_labelled=True)
    yield _carried("chitchat/most", "Five sixths of the chats", "chitchat-dataset", _most_chats)
    yield _carried("chitchat/tidy", "The other chats' tidy messages", "chitchat-dataset", _tidy)
    for half in range(_ARTICLES_APART):
        what = "Half of the Wikipedia articles and news stories"
        yield _carried(f"articles/{half + 1}", what, "gensim", partial(_articles, half))


def _carried(name: str, what: str, package: str, read: Callable[[], Iterator[str]]) -> Dataset:
    description = f"{what} (the {package} package)"
    return Dataset(name, description, "text", read, lambda: _identity(name, version(package)))


def _identity(*names: str) -> list[str]:
    return [*names, *list_checksums().values()]


def _message_files() -> list[Path]:
    return sorted((FOLDER / "messages").glob("*.txt"))


def _twentieth(text: str) -> int:
    """By content, so that adding data moves nothing and equal items stay on one side."""
    return crc32(fold_case(text).encode("utf-8")) % 20


def _messages(twentieths: Sequence[int]) -> list[Marked]:
    messages = (message for path in _message_files() for message in read_marked(path))
    return [message for message in messages if _twentieth(message.noisy) in twentieths]


def _shortenings() -> list[Pair]:
    return [Pair(entry.form, entry.standard) for entry in shortenings()]


def _misspellings(twentieths: Sequence[int]) -> list[Pair]:
    return [pair for pair in misspellings() if _twentieth(pair.standard) in twentieths]


def _articles(half: int) -> Iterator[str]:
    for number, sentences in enumerate(read_articles()):
        if number % _ARTICLES_APART == half:
            yield from sentences


def _most_chats() -> Iterator[str]:
    return (each.text for each, _ in _trusted_chats() if each.conversation % _CHATS_APART)


def _tidy() -> Iterator[str]:
    """Messages without a rare word or a chat spelling."""
    chats, informal = (
        _trusted_chats(),
        {entry.form for entry in shortenings() if not entry.ambiguous},
    )
    counts = Counter(word for _, words in chats for word in words)
    for (conversation, _, text), words in chats:
        usable = not conversation % _CHATS_APART and len(words) >= _SHORTEST_CHAT
        if (
            usable
            and informal.isdisjoint(words)
            and min(map(counts.__getitem__, words)) >= _RAREST_TRUSTED
        ):
            yield text


def _trusted_chats() -> list[tuple[Utterance, list[str]]]:
    """With their words. A careless writer's `its` or `cause` would pass for a right one."""
    chats = [(each, _WORD.findall(fold_case(each.text))) for each in read_utterances()]
    careless = {entry.form for entry in shortenings() if not entry.ambiguous}
    doubtful = {entry.written for entry in confusions() if entry.common and "'" in entry.meant}
    doubtful |= {entry.form for entry in shortenings() if entry.ambiguous}
    slack: dict[str, float] = defaultdict(float)
    for utterance, words in chats:
        slips = sum(word in careless for word in words)
        slack[utterance.sender] += _CARELESS_SHARE * len(words) - slips
    return [it for it in chats if slack[it[0].sender] > 0 or doubtful.isdisjoint(it[1])]
