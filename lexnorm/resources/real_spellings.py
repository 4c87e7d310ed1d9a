"""From wordfreq's lookup keys back to what people write.

Its keys are case-folded (ß → ss, ς → σ), Serbian is transliterated, and an elided word is cut off.
The rest of its preprocessing keeps a standard spelling, or is met in `known_words`.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping

from lexnorm.resources.inflected_forms import lemmas
from lexnorm.resources.known_words import ELIDED, ELIDING_START
from lexnorm.text.languages import base_languages
from lexnorm.text.spelling import unaccented

Frequencies = Mapping[str, float]
Spellings = Iterator[tuple[str, float]]

_SWISS_SHARE = 0.05  # of German text, where ss for ß is standard
_ALWAYS_LONG = re.compile("(?:ei|ie|au|eu|äu)ß")  # after these, no spelling reform made it ss
_ENDINGS = ("e", "em", "en", "er", "ern", "es", "est", "et")
_IS_OLD = {"daß": True, "sodaß": True, "fluß": True, "aß": False}  # where the endings mislead
_CYRILLIC_SHARE = 0.5  # against Latin, in Serbian on the web
_CYRILLIC = str.maketrans("abcčćdđefghijklmnoprsštuvzž", "абцчћдђефгхијклмнопрсштувзж")
_DIGRAPHS = {"лј": "љ", "нј": "њ", "дж": "џ"}
_BEFORE_ANY_WORD = ("l", "d", "qu", "un")  # the others are pronouns, and stand before a verb
_CLITICS = ("en", "y", "hi", "ho")
_INFINITIVE = re.compile("(?:[aeiï]r|re)$")
_FRENCH_ONLY_BEFORE = {"c": ("est", "était", "étaient", "eût", "en")}
_RAREST_ELISION = 2e-7  # about the frequency of the last standard word


def real_spellings(frequencies: Frequencies, language: str) -> Frequencies:
    """Commonest first, if `frequencies` are. `language` is one tag."""
    (code,) = base_languages(language)
    found: Iterator[tuple[str, float]]
    if code == "el":
        found = ((_greek(key), share) for key, share in frequencies.items())
    elif code == "de" and not language.endswith(("-CH", "-LI")):
        found = _german(frequencies)
    elif code in ("sr", "cnr") and not language.endswith("-Latn"):
        found = _serbian(frequencies, with_latin=not language.endswith("-Cyrl"))
    elif code in ELIDED:
        found = _with_elisions(frequencies, code)
    else:
        return frequencies
    return dict(sorted(found, key=lambda item: -item[1]))


def _greek(key: str) -> str:
    """Case folding also takes ΐ apart. A lone σ is the elided σε."""
    return unicodedata.normalize(
        "NFC", re.sub(r"(?<=\w)σ$", "ς", unicodedata.normalize("NFC", key))
    )


def _german(frequencies: Frequencies) -> Spellings:
    forms = {form.lower() for form in lemmas("de") if "ß" in form or "ss" in form}
    plain = set(map(unaccented, forms))
    sharp = defaultdict(list)
    for form in sorted(form for form in forms if "ß" in form):
        sharp[form.casefold()].append(form)
    for key, frequency in frequencies.items():
        current = [form for form in sharp.get(key, ()) if not _is_old(form, plain)]
        yield from ((form, frequency) for form in current)
        yield key, frequency * (_SWISS_SHARE if current and _is_swiss(key, current) else 1)


def _is_old(form: str, forms: set[str]) -> bool:
    """Since 1996 a short vowel has ss throughout. Before a vowel it always had: Fluß, Flusses."""
    stem, _, rest = unaccented(form).partition("ß")
    if rest.startswith(("e", "i")) or _ALWAYS_LONG.search(form):
        return False
    long, short = (sum(stem + s + ending in forms for ending in _ENDINGS) for s in ("ß", "ss"))
    return _IS_OLD.get(form, short > long)


def _is_swiss(key: str, sharp: list[str]) -> bool:
    """Whether the spelling with ss is no word of its own, as Masse is beside Maße."""
    lemma = lemmas("de").get(key) or lemmas("de").get(key.capitalize())
    return lemma is None or "ß" in lemma or any(map(_ALWAYS_LONG.search, sharp))


def _serbian(frequencies: Frequencies, with_latin: bool) -> Spellings:
    listed = lemmas("sr")
    for key, frequency in frequencies.items():
        apart = joined = key.translate(_CYRILLIC)
        for pair, letter in _DIGRAPHS.items():
            joined = joined.replace(pair, letter)
        is_foreign = re.search("[a-z]", joined)
        if with_latin or is_foreign:
            yield key, frequency
        if not is_foreign and joined != key:
            # In a few words the two letters belong to different parts: инјекција.
            word = apart if apart in listed and joined not in listed else joined
            yield word, frequency * (_CYRILLIC_SHARE if with_latin else 1)


def _with_elisions(frequencies: Frequencies, code: str) -> Spellings:
    """Each elided word shares its frequency among the words that may follow it."""
    yield from frequencies.items()
    followers = [key for key in frequencies if ELIDING_START.match(key) and "'" not in key]
    lemma = lemmas(code).get
    verbs = [key for key in followers if key in _CLITICS or _INFINITIVE.search(lemma(key, ""))]
    for elided in ELIDED[code].split():
        after = followers if elided in _BEFORE_ANY_WORD else verbs
        if code == "fr":
            pronouns = ["il", "ils"] if elided == "s" else []
            after = [*_FRENCH_ONLY_BEFORE.get(elided, after), *pronouns]
        scale = frequencies[elided] / sum(frequencies.get(key, 0) for key in after)
        yield f"{elided}'", frequencies[elided]  # as text that is cut into tokens has it
        for key in after:
            if (frequency := min(scale, 1) * frequencies.get(key, 0)) > _RAREST_ELISION:
                yield f"{elided}'{key}", frequency
