"""A back-off trigram model in sorted arrays: small on disk, quick to open, and asked in bulk."""

import json
from collections.abc import Iterable, Mapping, Sequence
from itertools import repeat
from pathlib import Path
from typing import Self

import numpy as np

from wrappers.ngrams import Ngrams

# The start and the end of a sentence are one word: a start as context, an end as a prediction.
BOUNDARY, UNKNOWN = 0, 1
_WORD_BITS = 16
_STEP = -1 / 16  # weights are stored as bytes, in these steps of log10
_UNKNOWN_WEIGHT = -7.5  # below that of the rarest word
_KEY_BYTES = 5
_WORDS, _ARRAYS = "words.json", "ngrams.npz"


class Trigrams:
    """A bigram's key holds both words' numbers; a trigram's its first bigram's row and a number."""

    def __init__(self, numbers: dict[str, int], arrays: Mapping[str, np.ndarray]) -> None:
        self.numbers = numbers  # several words may share one
        self._arrays = dict(arrays)

    @classmethod
    def of(cls, words: Sequence[str], orders: Sequence[Ngrams], unknown: str = "") -> Self:
        """Keeps the commonest words. `unknown` is one that stood for all others in the text."""
        markers = {"<s>": BOUNDARY, "</s>": BOUNDARY, "<unk>": -1, unknown: UNKNOWN}
        unigrams, bigrams, trigrams = orders
        ranked = unigrams.words[np.argsort(-unigrams.probabilities, kind="stable"), 0].tolist()
        kept = [each for each in ranked if words[each] not in markers][: (1 << _WORD_BITS) - 2]
        numbers = {words[each]: number for number, each in enumerate(kept, 2)}
        renumbered = np.array([numbers.get(word, markers.get(word, -1)) for word in words])
        alone, backoffs = np.full(len(kept) + 2, _UNKNOWN_WEIGHT), np.zeros(len(kept) + 2)
        for weights, given, unused in (
            (alone, unigrams.probabilities, "<s>"),
            (backoffs, unigrams.backoffs, "</s>"),
        ):
            rows = [words[each] != unused for each in unigrams.words[:, 0].tolist()]
            places = renumbered[unigrams.words[rows, 0]]
            weights[places[places >= 0]] = given[rows][places >= 0]
        pairs, triples = renumbered[bigrams.words], renumbered[trigrams.words]
        pair_keys, pair_rows = _sorted(_keys(*pairs.T), pairs.min(axis=1) >= 0)
        contexts, found = _find(pair_keys, _keys(*triples.T[:2]))
        usable = found & (triples.min(axis=1) >= 0)
        triple_keys, triple_rows = _sorted(_keys(contexts, triples[:, 2]), usable)
        arrays = {
            "unigrams": _in_steps(alone),
            "unigram_backoffs": _in_steps(backoffs),
            "bigram_keys": pair_keys,
            "bigrams": _in_steps(bigrams.probabilities[pair_rows]),
            "bigram_backoffs": _in_steps(bigrams.backoffs[pair_rows]),
            "trigram_keys": triple_keys,
            "trigrams": _in_steps(trigrams.probabilities[triple_rows]),
        }
        return cls(numbers, arrays)

    def numbered(self, words: Iterable[str]) -> np.ndarray:
        return np.fromiter(map(self.numbers.get, words, repeat(UNKNOWN)), np.int64)

    def alone(self, words: np.ndarray) -> np.ndarray:
        """log10 probabilities without context."""
        return self._arrays["unigrams"][words] * _STEP

    def in_sequence(self, words: np.ndarray) -> np.ndarray:
        """Each word's log10 probability after the two before it."""
        weights = self._arrays
        before = np.roll(words, 1)
        rows, seen = _find(weights["bigram_keys"], _keys(before, words))
        backed_off = weights["unigram_backoffs"][before].astype(int) + weights["unigrams"][words]
        steps = np.where(seen, weights["bigrams"][rows], backed_off)
        after_pair = np.flatnonzero(seen[:-1]) + 1
        contexts = rows[after_pair - 1]
        steps[after_pair] += weights["bigram_backoffs"][contexts]
        rows, seen = _find(weights["trigram_keys"], _keys(contexts, words[after_pair]))
        steps[after_pair[seen]] = weights["trigrams"][rows[seen]]
        return steps * _STEP

    def of_texts(self, texts: Sequence[str]) -> np.ndarray:
        """Two rows of log10 probabilities: of each text's words in sequence, and each alone."""
        words = self.numbered(texts)
        weights = np.tile(self.alone(words), (2, 1))
        if rows := [row for row in np.flatnonzero(words == UNKNOWN).tolist() if " " in texts[row]]:
            phrases = [texts[row].split(" ") for row in rows]
            lengths = np.array(list(map(len, phrases)))
            # An empty word is unknown, and so keeps each phrase from the one before.
            words = self.numbered(word for phrase in phrases for word in ("", *phrase))
            starts = (lengths + 1).cumsum() - lengths - 1
            for row, each in enumerate((self.in_sequence(words), self.alone(words))):
                each[starts] = 0
                weights[row, rows] = np.add.reduceat(each, starts)
        return weights

    def save(self, folder: Path) -> None:
        """Keys are stored as the gaps between them, a row for each byte, which compresses well."""
        arrays = dict(self._arrays)
        for name in ("bigram_keys", "trigram_keys"):
            gaps = np.diff(arrays[name], prepend=0).astype("<i8")
            arrays[name] = gaps.view(np.uint8).reshape(-1, 8).T[:_KEY_BYTES].copy()
        np.savez(folder / _ARRAYS, allow_pickle=False, **arrays)
        listed = {
            "words": list(self.numbers),
            "gaps": np.diff([0, *self.numbers.values()]).tolist(),
        }
        (folder / _WORDS).write_text(json.dumps(listed), encoding="utf-8")

    @classmethod
    def load(cls, folder: Path) -> Self:
        with np.load(folder / _ARRAYS) as stored:
            arrays = dict(stored)
        for name in ("bigram_keys", "trigram_keys"):
            gaps = np.zeros((arrays[name].shape[1], 8), np.uint8)
            for place, row in enumerate(arrays[name]):
                gaps[:, place] = row
            keys = gaps.view("<i8")[:, 0]
            arrays[name] = keys.cumsum(out=keys)
        listed = json.loads((folder / _WORDS).read_bytes())
        numbers = np.cumsum(listed["gaps"]).tolist()
        return cls(dict(zip(listed["words"], numbers, strict=True)), arrays)


def _keys(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return first.astype(np.int64) << _WORD_BITS | second


def _sorted(keys: np.ndarray, usable: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The usable keys in order, and their rows. A last key that matches nothing ends them."""
    rows = np.flatnonzero(usable)
    distinct, places = np.unique(keys[rows], return_index=True)
    return np.append(distinct, (1 << 8 * _KEY_BYTES) - 1), np.append(rows[places], 0)


def _find(keys: np.ndarray, wanted: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    order = wanted.argsort()  # searching in order spares most of the waits for memory
    rows = np.empty(len(wanted), np.int64)
    rows[order] = keys.searchsorted(wanted[order])
    return rows, keys[rows] == wanted


def _in_steps(weights: np.ndarray) -> np.ndarray:
    return np.round(weights / _STEP).clip(0, 255).astype(np.uint8)
