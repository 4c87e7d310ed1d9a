"""simplemma's dictionaries: edited lists of a language's word forms, with their capitals."""

from collections.abc import Mapping

from simplemma.strategies.dictionaries import DefaultDictionaryFactory
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

_NAMES = {"bs": "hbs", "cnr": "hbs", "hr": "hbs", "sr": "hbs", "no": "nb", "fil": "tl"}
_DICTIONARIES = DefaultDictionaryFactory(cache_max_size=1)  # one may take hundreds of MB


def lemmas(code: str) -> Mapping[str, str]:
    """Each form's lemma; nothing for a language that has no dictionary."""
    name = _NAMES.get(code, code)
    return _DICTIONARIES.get_dictionary(name) if name in SUPPORTED_LANGUAGES else {}
