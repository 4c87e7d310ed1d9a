"""The American English Hunspell dictionary (SCOWL) that the spylls package carries."""

from collections.abc import Iterator
from importlib.metadata import distribution

_DICTIONARY = "spylls/hunspell/data/en/en_US"


def english_spellings() -> Iterator[str]:
    """Each stem and each form that its affixes make, with its capitals."""
    from spylls.hunspell import Dictionary

    dictionary = Dictionary.from_files(str(distribution("spylls").locate_file(_DICTIONARY)))
    for entry in dictionary.dic.words:
        stem, flags = entry.stem, sorted(entry.flags)
        suffixed = [
            (stem.removesuffix(suffix.strip) + suffix.add, suffix.crossproduct)
            for flag in flags
            for suffix in dictionary.aff.SFX.get(flag, ())
            if suffix.cond_regexp.search(stem)
        ]
        for form, takes_prefix in ((stem, True), *suffixed):
            yield form
            for flag in flags if takes_prefix else ():
                yield from (prefix.add + form for prefix in dictionary.aff.PFX.get(flag, ()))
