"""The slides' experiments on one domain, cross-validated by sentence."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from corpora.nsw.tags import ALPHABETIC_TAGS, TaggedSentence
from lexnorm.nsw import letter_training
from lexnorm.nsw.dictionary import Dictionary
from lexnorm.nsw.examples import Example, nsw_examples, sentence_key, unknown_words_as_aswd
from lexnorm.nsw.features import FeatureMaker
from lexnorm.nsw.fitting import fit_cart, fit_ensemble
from lexnorm.nsw.letter_training import letter_features, out_of_fold_features
from lexnorm.nsw.tag_model import TagModel
from lexnorm.nsw.token_tags import TokenTags

Predictions = dict[str, list[str]]  # system -> a tag for each example


@dataclass(frozen=True)
class DomainData:
    sentences: list[TaggedSentence]
    examples: list[Example]  # its NSWs

    @classmethod
    def of(cls, sentences: list[TaggedSentence], dictionary: Dictionary) -> "DomainData":
        retagged = (unknown_words_as_aswd(sentence, dictionary) for sentence in sentences)
        return cls(sentences, nsw_examples(retagged, FeatureMaker(dictionary)))

    def texts(self) -> list[str]:
        return [" ".join(sentence.tokens) for sentence in self.sentences]


def cross_validate(
    data: DomainData, shared_lists: Mapping[str, Sequence[str]], folds: int, seed: int
) -> Predictions:
    """The letter models' systems tag every example, but count only on the alphabetic ones."""
    predictions: Predictions = {}
    texts = list(zip(map(sentence_key, data.sentences), data.texts(), strict=True))
    for fold in range(folds):
        held_out = [
            row for row, one in enumerate(data.examples) if one.sentence_key % folds == fold
        ]
        train = [one for one in data.examples if one.sentence_key % folds != fold]
        if not held_out:
            continue
        test = [data.examples[row] for row in held_out]
        unlabelled = [text for key, text in texts if key % folds != fold]
        unsupervised = letter_training.unsupervised(shared_lists, unlabelled)
        for system, tags in _fold_predictions(train, test, unsupervised, seed).items():
            column = predictions.setdefault(system, [""] * len(data.examples))
            for row, tag in zip(held_out, tags, strict=True):
                column[row] = tag
    return predictions


def _fold_predictions(
    train: list[Example], test: list[Example], unsupervised: TokenTags, seed: int
) -> Predictions:
    supervised = letter_training.supervised(train)
    frequencies = Counter(example.tag for example in train if example.is_alphabetic)
    known, unknown = out_of_fold_features(train), letter_features(supervised, test)
    return {
        "baseline": [max(ALPHABETIC_TAGS, key=frequencies.__getitem__)] * len(test),
        "uniform": _likeliest(supervised.with_uniform_prior(), test),
        "unigram": _likeliest(supervised, test),
        "unsupervised": _likeliest(unsupervised, test),
        # A constant feature is never split on.
        "cart_without_letters": predict(fit_cart(train, 0 * known, seed), test, 0 * unknown),
        "cart": predict(fit_cart(train, known, seed), test, unknown),
        "best": predict(fit_ensemble(train, known, seed), test, unknown),
    }


def whole_domain_tree(data: DomainData, seed: int) -> TagModel:
    return fit_cart(data.examples, out_of_fold_features(data.examples), seed)


def across_domains(
    tree: TagModel, target: DomainData, shared_lists: Mapping[str, Sequence[str]]
) -> list[str]:
    """Another domain's tree, given the target's unsupervised letter models."""
    letters = letter_training.unsupervised(shared_lists, target.texts())
    return predict(tree, target.examples, letter_features(letters, target.examples))


def predict(model: TagModel, examples: Sequence[Example], letters: np.ndarray) -> list[str]:
    probabilities = model.probabilities([example.features for example in examples], letters)
    return [model.tags[best] for best in probabilities.argmax(axis=1)]


def _likeliest(model: TokenTags, examples: Sequence[Example]) -> list[str]:
    posteriors = model.cased_posteriors([example.context.token for example in examples])
    return [ALPHABETIC_TAGS[best] for best in posteriors.argmax(axis=1)]
