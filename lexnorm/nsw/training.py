"""Train the classifier that is shipped: one model for all domains, which also finds the NSWs."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from random import Random

from corpora.message import fold
from corpora.nsw.domains import Domain
from corpora.nsw.tags import STANDARD, TaggedSentence
from lexnorm.nsw.classifier import Classifier
from lexnorm.nsw.dictionary import Dictionary
from lexnorm.nsw.examples import Example, examples_at
from lexnorm.nsw.features import FeatureMaker
from lexnorm.nsw.finding import suspects
from lexnorm.nsw.fitting import fit_cart, fit_ensemble
from lexnorm.nsw.generated.sentences import generated_sentences
from lexnorm.nsw.letter_training import out_of_fold_features, supervised
from lexnorm.nsw.lists.abbreviations import readings

# No domain's priors should become the model's, and no token's either.
_MOST_PER_TAG, _MOST_STANDARD, _MOST_PER_TOKEN = 800, 2000, 25
_SENTENCES_PER_TEMPLATE = 50


class Trainer:
    def __init__(self, dictionary: Dictionary, seed: int = 0) -> None:
        self.dictionary = dictionary
        self.features = FeatureMaker(dictionary)
        self.seed = seed

    def domain_examples(self, domain: Domain) -> list[Example]:
        views = map(domain.in_common_conventions, domain.sentences())
        return self._sample([sentence for view in views for sentence in view])

    def generated_examples(self) -> list[Example]:
        return self._sample(
            generated_sentences(self.dictionary, _SENTENCES_PER_TEMPLATE, self.seed)
        )

    def fit(self, examples: Sequence[Example], method: str = "best") -> Classifier:
        fit = fit_cart if method == "cart" else fit_ensemble
        model = fit(examples, out_of_fold_features(examples), self.seed)
        return Classifier(self.dictionary, supervised(examples), model)

    def _sample(self, sentences: list[TaggedSentence]) -> list[Example]:
        places = [
            (number, position)
            for number, sentence in enumerate(sentences)
            if set(sentence.tags) != {None}
            for position in suspects(sentence.tokens, self.dictionary)
            if sentence.tags[position] is not None
        ]
        Random(self.seed).shuffle(places)
        taken: dict[tuple[str | None, ...], int] = defaultdict(int)
        chosen: dict[int, list[int]] = defaultdict(list)
        for number, position in places:
            token, tag = sentences[number].tokens[position], sentences[number].tags[position]
            if tag == STANDARD and self._is_overlooked_abbreviation(token):
                continue
            most = _MOST_PER_TAG if tag else _MOST_STANDARD
            if taken[tag,] < most and taken[tag, token] < _MOST_PER_TOKEN:
                taken[tag,] += 1
                taken[tag, token] += 1
                chosen[number].append(position)
        return [
            example
            for number in sorted(chosen)
            for example in examples_at(sentences[number], sorted(chosen[number]), self.features)
        ]

    def _is_overlooked_abbreviation(self, token: str) -> bool:
        """Corpora labelled by rule leave `Inc`, `Feb` and `thx` untagged."""
        return bool(readings(token)) and fold(token) not in _ALSO_WORDS


_ALSO_WORDS = frozenset(
    [
        "a",
        "am",
        "in",
        "no",
        "sat",
        "sun",
        "wed",
        "mar",
        "max",
        "fig",
        "rep",
        "gal",
        "ha",
        "co",
        "col",
        "gen",
    ]
)


def train_classifier(domains: Iterable[Domain], folder: Path, seed: int = 0) -> None:
    """Write a model folder's `nsw` part."""
    trainer = Trainer(Dictionary.build(), seed)
    examples = trainer.generated_examples()
    for domain in domains:
        examples += trainer.domain_examples(domain)
    letters = out_of_fold_features(examples)
    trainer.dictionary.save(folder)
    supervised(examples).save(folder)
    fit_ensemble(examples, letters, seed).save(folder, "best")
    fit_cart(examples, letters, seed).save(folder, "cart")
