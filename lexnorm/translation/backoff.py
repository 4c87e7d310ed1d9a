"""Rules for one symbol at a time. A few thousand pairs leave most edits out of the phrases."""

import math
from collections.abc import Iterator

from lexnorm.translation.phrases import NULL, LexicalTable
from lexnorm.translation.rules import END, START, Rule

_PSEUDOCOUNT = 0.5  # so that an unseen event has a probability
# The commonest target symbols may be inserted, or replace any symbol, without an example.
_COMMON_SYMBOLS = 40
_SMOOTHED_OUTCOMES = 20  # how many pseudocounts a total is given


def backoff_rules(lexical: LexicalTable) -> Iterator[Rule]:
    """Each rule's `edit` feature is the log of how often its symbols were linked that way."""
    sources = [source for source in lexical.sources if source not in (NULL, START, END)]
    targets = [t for t, _ in lexical.targets.most_common() if t not in (NULL, START, END)]
    for mark in (START, END):
        yield Rule((mark,), (mark,), {})
    for source in sources:
        share = _log_share(lexical.links[source, NULL], lexical.sources[source])
        yield Rule((source,), (), {"deletion": 1, "edit": share})
        for rank, target in enumerate(targets):
            if (count := lexical.links[source, target]) or rank < _COMMON_SYMBOLS:
                total = math.sqrt(lexical.sources[source] * lexical.targets[target])
                kind = "copy" if source == target else "substitution"
                yield Rule((source,), (target,), {kind: 1, "edit": _log_share(count, total)})
    for target in targets[:_COMMON_SYMBOLS]:
        share = _log_share(lexical.links[NULL, target], lexical.targets[target])
        yield Rule((), (target,), {"insertion": 1, "inserted": share})


def _log_share(count: int, total: float) -> float:
    return math.log((count + _PSEUDOCOUNT) / (total + _SMOOTHED_OUTCOMES * _PSEUDOCOUNT))
