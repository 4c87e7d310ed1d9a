"""Rules for one symbol at a time. A few thousand pairs leave most edits out of the phrases."""

import math
from collections.abc import Iterator

from lexnorm.phrases import NULL, LexicalTable
from lexnorm.translation.rules import END, START, Rule

_PSEUDOCOUNT = 0.5
_INSERTABLE_SYMBOLS = 30


def backoff_rules(lexical: LexicalTable) -> Iterator[Rule]:
    """Each rule's `edit` feature is the log of how often its symbols were linked that way."""
    ordinary = (NULL, START, END)
    for mark in (START, END):
        yield Rule((mark,), (mark,), {})
    for (source, target), count in lexical.links.items():
        if source not in ordinary and target not in ordinary:
            share = count / math.sqrt(lexical.sources[source] * lexical.targets[target])
            kind = "copy" if source == target else "substitution"
            yield Rule((source,), (target,), {kind: 1, "edit": math.log(share)})
    for source, total in lexical.sources.items():
        if source not in ordinary:
            share = _smoothed(lexical.links[source, NULL], total)
            yield Rule((source,), (), {"deletion": 1, "edit": share})
    targets = [target for target, _ in lexical.targets.most_common() if target not in ordinary]
    targets.sort(key=lambda target: -lexical.links[NULL, target])
    for target in targets[:_INSERTABLE_SYMBOLS]:
        share = _smoothed(lexical.links[NULL, target], lexical.targets[target])
        yield Rule((), (target,), {"insertion": 1, "edit": share})


def _smoothed(count: int, total: int) -> float:
    return math.log((count + _PSEUDOCOUNT) / (total + 20 * _PSEUDOCOUNT))
