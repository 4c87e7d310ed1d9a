"""Phrase extraction and scoring as Moses does them (Koehn, Och & Marcu 2003)."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from wrappers.moses import Phrase, PhrasePair

Alignment = tuple[tuple[int, int], ...]

NULL = ""  # what a symbol without links is aligned to


class AlignedPair(NamedTuple):
    source: Phrase
    target: Phrase
    links: Alignment


def extract_phrases(pair: AlignedPair, max_length: int) -> Iterator[AlignedPair]:
    """Every phrase pair that holds a link, and that no link leaves."""
    source, target, links = pair
    targets_of: list[list[int]] = [[] for _ in source]
    link_counts = [0] * len(target)
    for i, j in links:
        targets_of[i].append(j)
        link_counts[j] += 1
    for start in range(len(source)):
        inside: list[tuple[int, int]] = []
        low, high = len(target), 0
        for end in range(start + 1, min(start + max_length, len(source)) + 1):
            for j in targets_of[end - 1]:
                inside.append((end - 1 - start, j))
                low, high = min(low, j), max(high, j + 1)
            if not inside or sum(link_counts[low:high]) != len(inside):
                continue
            # The target side may also take in its unaligned neighbours.
            for first in range(low, max(high - max_length, 0) - 1, -1):
                if first < low and link_counts[first]:
                    break
                alignment = tuple([(i, j - first) for i, j in inside])
                for last in range(high, min(first + max_length, len(target)) + 1):
                    if last > high and link_counts[last - 1]:
                        break
                    yield AlignedPair(source[start:end], target[first:last], alignment)


class LexicalTable:
    """w(source|target) and w(target|source): relative frequencies of links."""

    def __init__(self, corpus: Sequence[AlignedPair]) -> None:
        self.links: Counter[tuple[str, str]] = Counter()
        for source, target, links in corpus:
            linked_sources, linked_targets = {i for i, _ in links}, {j for _, j in links}
            self.links.update(
                [(source[i], target[j]) for i, j in links]
                + [(s, NULL) for i, s in enumerate(source) if i not in linked_sources]
                + [(NULL, t) for j, t in enumerate(target) if j not in linked_targets]
            )
        self.sources: Counter[str] = Counter()
        self.targets: Counter[str] = Counter()
        for (s, t), count in self.links.items():
            self.sources[s] += count
            self.targets[t] += count
        self._source_given = {(s, t): n / self.targets[t] for (s, t), n in self.links.items()}
        self._target_given = {(t, s): n / self.sources[s] for (s, t), n in self.links.items()}

    def weights(self, pair: AlignedPair) -> tuple[float, float]:
        """lex(source|target) and lex(target|source)."""
        source, target, links = pair
        return (
            _lexical_weight(source, target, links, self._source_given),
            _lexical_weight(target, source, [(j, i) for i, j in links], self._target_given),
        )


def _lexical_weight(
    produced: Phrase,
    given: Phrase,
    links: Sequence[tuple[int, int]],
    w: dict[tuple[str, str], float],
) -> float:
    """The product, over the produced symbols, of the mean w of each one's links."""
    sums, counts = [0.0] * len(produced), [0] * len(produced)
    for i, j in links:
        sums[i] += w[produced[i], given[j]]
        counts[i] += 1
    weight = 1.0
    for symbol, total, count in zip(produced, sums, counts, strict=True):
        weight *= total / count if count else w[symbol, NULL]
    return weight


def score_phrases(
    corpus: Sequence[AlignedPair], lexical: LexicalTable, max_length: int
) -> list[PhrasePair]:
    """The sorted phrase table. A pair's lexical weights follow its commonest alignment."""
    seen = Counter(phrase for pair in corpus for phrase in extract_phrases(pair, max_length))
    sources: dict[Phrase, int] = {}
    targets: dict[Phrase, int] = {}
    joint: dict[tuple[Phrase, Phrase], int] = {}
    commonest: dict[tuple[Phrase, Phrase], AlignedPair] = {}
    for phrase, count in seen.most_common():
        key = source, target = phrase.source, phrase.target
        sources[source] = sources.get(source, 0) + count
        targets[target] = targets.get(target, 0) + count
        joint[key] = joint.get(key, 0) + count
        commonest.setdefault(key, phrase)
    table = []
    for (source, target), phrase in sorted(commonest.items()):
        of_target, of_source, count = targets[target], sources[source], joint[source, target]
        inverse, direct = lexical.weights(phrase)
        scores = count / of_target, inverse, count / of_source, direct
        table.append(
            PhrasePair(source, target, scores, phrase.links, (of_target, of_source, count))
        )
    return table
