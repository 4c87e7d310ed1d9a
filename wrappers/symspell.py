"""symspellpy at distance 2, word by word: the bare spell checker that we compare with."""

from importlib.resources import files

_DISTANCE = 2
_SHORTEST = 3  # it would turn most shorter tokens into other words


class SpellChecker:
    def __init__(self) -> None:
        from symspellpy import SymSpell

        self._checker = SymSpell(max_dictionary_edit_distance=_DISTANCE)
        words = files("symspellpy") / "frequency_dictionary_en_82_765.txt"
        self._checker.load_dictionary(str(words), 0, 1, encoding="utf-8")

    def suggestion(self, word: str) -> str:
        from symspellpy import Verbosity

        found = self._checker.lookup(word.lower(), Verbosity.TOP, _DISTANCE, include_unknown=True)
        return str(found[0].term)

    def in_text(self, token: str) -> str:
        """Only lower-case words are checked, which spares names."""
        checked = token.isalpha() and token.islower() and len(token) >= _SHORTEST
        return self.suggestion(token) if checked else token
