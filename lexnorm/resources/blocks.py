"""Character blocks: the letter groups that spell one phone each, as in `ph|o|t|o`."""

import json
import math
from itertools import pairwise
from pathlib import Path
from typing import Self

_FILE = "blocks.json"
# A character that no known block covers stands alone, as a last resort.
_UNKNOWN_LOG_PROBABILITY = -30.0


class Blocks:
    def __init__(self, counts: dict[str, int], aligned: dict[str, str]) -> None:
        """`counts` has each block's frequency. `aligned` maps a word to `blocks⇥phones`.

        Blocks and phones are separated by spaces. Strings load several times faster than lists.
        """
        self.counts = counts
        self._aligned = aligned
        total = sum(counts.values())
        self._log_probabilities = {block: math.log(n / total) for block, n in counts.items()}
        self._longest = max(map(len, counts), default=1)

    def save(self, folder: Path) -> None:
        content = {"counts": self.counts, "aligned": self._aligned}
        (folder / _FILE).write_text(json.dumps(content), encoding="utf-8")

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(**json.loads((folder / _FILE).read_text(encoding="utf-8")))

    def split(self, word: str) -> tuple[str, ...]:
        """Blocks that join to `word`: as its pronunciation has them, else the likeliest ones."""
        if entry := self._aligned.get(word):
            return tuple(entry.partition("\t")[0].split(" "))
        return self._likeliest_split(word)

    def phones(self, word: str) -> tuple[str, ...] | None:
        """One phone for each block of `split(word)`. A letter that spells two has them as `K+S`."""
        entry = self._aligned.get(word)
        return tuple(entry.partition("\t")[2].split(" ")) if entry else None

    def _likeliest_split(self, word: str) -> tuple[str, ...]:
        best = [(0.0, 0)]  # for each prefix: its log probability, and where its last block starts
        for end in range(1, len(word) + 1):
            choice = (best[-1][0] + _UNKNOWN_LOG_PROBABILITY, end - 1)
            for start in range(max(0, end - self._longest), end):
                if (score := self._log_probabilities.get(word[start:end])) is not None:
                    choice = max(choice, (best[start][0] + score, start))
            best.append(choice)
        cuts = [len(word)]
        while cuts[-1]:
            cuts.append(best[cuts[-1]][1])
        return tuple(word[start:end] for start, end in pairwise(reversed(cuts)))
