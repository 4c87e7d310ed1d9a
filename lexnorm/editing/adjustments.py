"""A user's own rules, which hold over the model's opinion and need no training."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from corpora.message import fold_case

Tokenize = Callable[[str], Sequence[str]]


class Phrases:
    """Words or runs of words, each with a value, to be found among tokens whatever their case."""

    def __init__(self, values: Mapping[str, str], tokenize: Tokenize) -> None:
        self._by_first: dict[str, dict[tuple[str, ...], str]] = defaultdict(dict)
        for phrase, value in values.items():
            # Tokenized input may have kept in one piece what our tokenizer would split.
            for tokens in (tokenize(phrase), phrase.split()):
                if folded := tuple(map(fold_case, tokens)):
                    self._by_first[folded[0]][folded] = value

    def find(self, tokens: Sequence[str]) -> Iterator[tuple[int, int, str]]:
        """Spans from left to right, the longest first, without overlap."""
        folded = tuple(map(fold_case, tokens)) if self._by_first else ()
        end = 0
        for start, token in enumerate(folded):
            if start >= end and (phrases := self._by_first.get(token)):
                matches = [it for it in phrases if folded[start : start + len(it)] == it]
                if longest := max(matches, key=len, default=()):
                    end = start + len(longest)
                    yield start, end, phrases[longest]


class Forbidden:
    """Words and phrases that are never written, be it alone or as a part of a replacement."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._texts = frozenset(" ".join(fold_case(text).split()) for text in texts)

    def allows(self, folded: str) -> bool:
        if not self._texts or (folded.isalpha() and folded not in self._texts):
            return True
        words = folded.replace("-", " ").split()
        return self._texts.isdisjoint([folded, *words, *(it.partition("'")[0] for it in words)])

    def without(self, replacements: Mapping[str, str]) -> dict[str, str]:
        return {noisy: text for noisy, text in replacements.items() if self.allows(fold_case(text))}


class Adjustments:
    def __init__(
        self,
        threshold: float,
        protect: Iterable[str],
        replacements: Mapping[str, str],
        forbidden: Forbidden,
        tokenize: Tokenize,
    ) -> None:
        if not 0 <= threshold <= 1:
            raise ValueError(f"threshold must be from 0 to 1, not {threshold!r}")
        for noisy, standard in replacements.items():
            if len(f"[{standard}]".splitlines()) > 1 or "\t" in standard:
                raise ValueError(f"the replacement for {noisy!r} holds a line break or a tab")
        self.threshold = threshold
        self.forbidden = forbidden
        self.replacements = Phrases(replacements, tokenize)
        self._protected = Phrases(dict.fromkeys(protect, ""), tokenize)

    def protected_positions(self, tokens: Sequence[str]) -> set[int]:
        return {at for start, end, _ in self._protected.find(tokens) for at in range(start, end)}
