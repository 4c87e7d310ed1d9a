"""symspellpy at distance 2, word by word: the yardstick of the speed benchmark."""

import sys
from importlib.resources import files
from pathlib import Path

from symspellpy import SymSpell, Verbosity


class SymSpellBaseline:
    def __init__(self) -> None:
        self._checker = SymSpell(max_dictionary_edit_distance=2)
        words = files("symspellpy") / "frequency_dictionary_en_82_765.txt"
        self._checker.load_dictionary(str(words), 0, 1, encoding="utf-8")

    def correct(self, word: str) -> str:
        """Mentions, links and anything else that is not a run of letters stay."""
        if not word.isalpha():
            return word
        found = self._checker.lookup(word.lower(), Verbosity.TOP, 2, include_unknown=True)
        return found[0].term


if __name__ == "__main__":
    baseline = SymSpellBaseline()
    with Path(sys.argv[1]).open(encoding="utf-8") as lines:
        for line in lines:
            print(*map(baseline.correct, line.split()))
