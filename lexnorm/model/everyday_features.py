"""Features in context that rest on the compact trigram models and on the facts about words."""

import math
from collections.abc import Sequence

import numpy as np

from lexnorm.model.features import Columns, falling, rising
from lexnorm.model.sites import Sites
from lexnorm.resources import TRIGRAM_MODELS, Resources
from lexnorm.resources.trigrams import UNKNOWN
from lexnorm.resources.word_facts import Facts, WordFacts
from lexnorm.text.casing import Shape
from lexnorm.text.tokens import KIND_NUMBERS, Kind

# The trigram models are too sure of themselves: in nats, a unit of log10 is worth only this.
FIT_WEIGHT = 0.8 * math.log(10)
_OPENERS = frozenset('.!?:"“(…')
_QUOTES = frozenset("\"'“”`*")
# Edited prose has few of these.
PERSONAL = frozenset(["i", "i'm", "i've", "me", "my", "you", "u", "your", "we", "our"])
_MOST_LEAN = 1.5  # log10; a word that the text lacks would outweigh all the others
_PLAINLY_FOREIGN = 3  # nats by which a word is commoner in another language


def everyday_groups(rows: Sites, resources: Resources) -> dict[str, Columns]:
    groups: dict[str, Columns] = {}
    gains = []
    for name in filter(resources.__contains__, TRIGRAM_MODELS):
        own, option = rows.fits(getattr(resources, name))
        gains.append(gain := option.both - own.both)
        whole = option.both + option.alone
        groups[name] = iter(
            [
                ("token_left", own.left),
                ("token_right", own.right),
                (falling("token_fit"), own.both),
                (rising("left_gain"), option.left - own.left),
                (rising("right_gain"), option.right - own.right),
                (rising("fit"), option.both),
                (rising("fit_gain"), gain),
                (rising("gain"), gain + option.alone - own.alone),
                (rising("lead"), whole - rows.best(whole)),
            ]
        )
    if gains:
        groups["posterior"] = _posterior_columns(rows, gains)
    if "general_trigrams" in resources and "text_trigrams" in resources:
        groups["register"] = _register_columns(rows, resources)
    if "word_facts" in resources:
        groups["style"] = _style_columns(rows, resources.word_facts)
    return groups


def _posterior_columns(rows: Sites, gains: Sequence[np.ndarray]) -> Columns:
    """Bayes' rule, which trees can only approximate, over the gate and the trigram models."""
    gain = np.mean(gains, axis=0)
    log_odds = rows.gate_log_odds + FIT_WEIGHT * gain
    yield rising("fit_gain"), gain
    yield rising("least_gain"), np.min(gains, axis=0)
    yield rising("log_odds"), log_odds
    yield rising("lead"), log_odds - rows.best(log_odds)


def _register_columns(rows: Sites, resources: Resources) -> Columns:
    """How much more the message's words belong to the unlabelled text than to general English."""
    tokens, general, text = rows.tokens, resources.general_trigrams, resources.text_trigrams
    in_general = general.alone(numbers := tokens.each(general.numbered))
    known = numbers > UNKNOWN
    in_text = text.alone(tokens.each(text.numbered))
    lean = known * (in_text - in_general).clip(-_MOST_LEAN, _MOST_LEAN)
    others = rows.total(known) - rows.at(known, rows.start) + 1
    yield "lean", (rows.total(lean) - rows.at(lean, rows.start)) / others
    yield (
        "plainness",
        (rows.total(known * in_general) - rows.at(known * in_general, rows.start)) / others,
    )
    yield "personal", rows.total(tokens.each(_are_personal))


def _are_personal(words: list[str]) -> np.ndarray:
    return np.fromiter(map(PERSONAL.__contains__, words), bool)


def _are_openers(words: list[str]) -> np.ndarray:
    return np.array([word[:1] in _OPENERS for word in words])


def _are_quotes(words: list[str]) -> np.ndarray:
    return np.fromiter(map(_QUOTES.__contains__, words), bool)


def _are_i(words: list[str]) -> np.ndarray:
    return np.fromiter(map("i".__eq__, words), bool)


def _style_columns(rows: Sites, facts: WordFacts) -> Columns:
    """Whether the writer uses capitals, and writes English; and the neighbours as names."""
    tokens, start, end = rows.tokens, rows.start, rows.end
    kind, shape, chance = tokens["kind"], tokens["shape"], tokens["chance"]
    known = dict(zip(Facts._fields, tokens.each(facts.rows).T, strict=False))
    is_word = kind == KIND_NUMBERS[Kind.WORD]

    def among_others(of_tokens: np.ndarray) -> np.ndarray:
        return rows.total(of_tokens) - rows.at(of_tokens, start)

    other_words = among_others(is_word)
    is_opener, is_quote, is_i = map(tokens.each, (_are_openers, _are_quotes, _are_i))
    is_name = (known["title"] > 0) & (known["lower"] == 0)
    is_capital = (shape == Shape.TITLE) | (shape == Shape.INITIAL)
    foreign = known["foreign"] >= _PLAINLY_FOREIGN
    english = (known["lower"] > 0) & (known["foreign"] == 0)
    yield "opens_sentence", rows.at(is_opener, start - 1, 1)
    yield "quoted", rows.at(is_quote, start - 1) + rows.at(is_quote, end)
    yield "titles", among_others(is_capital) / (other_words + 1)
    yield "ordinary_titles", among_others(is_capital & (known["title"] == 0)) / (other_words + 1)
    yield "first_shape", rows.at(shape, np.zeros_like(start))
    yield "last_shape", rows.at(shape, end - 1)
    yield "closed", rows.at(is_opener, rows.size - 1)
    yield "small_names", among_others((shape == Shape.LOWER) & (is_name | is_i))
    yield rising("faults"), among_others(chance)
    yield falling("foreign"), among_others(foreign) / (other_words + 1)
    yield rising("english"), (among_others(english) + 0.5) / (other_words + 1)
    for side, near, far in (("left", start - 1, start - 2), ("right", end, end + 1)):
        yield f"{side}_name", rows.at(is_name, near)
        yield f"{side}_ordinary", rows.at(known["lower"], near, -1)
        yield f"{side}_title_share", rows.at(known["title_share"], near)
        yield falling(f"{side}_foreign"), rows.at(known["foreign"], near)
        yield f"far_{side}_kind", rows.at(kind, far, -1)
        yield f"far_{side}_shape", rows.at(shape, far, -1)
