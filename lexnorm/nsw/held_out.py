"""Score the saved classifier as it is used: it must find the NSWs as well as tag them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from pydantic import TypeAdapter

from corpora.nsw.domains import Domain
from corpora.nsw.sproat2016 import SpokenToken, tagged
from corpora.nsw.tags import TaggedSentence
from lexnorm.nsw.classifier import Classifier
from lexnorm.nsw.dictionary import Dictionary
from lexnorm.nsw.examples import sentence_key
from lexnorm.nsw.spoken.agreement import Reading, compare_readings
from lexnorm.nsw.spoken.speaker import Speaker
from lexnorm.nsw.training import Trainer

Confusions = dict[str, Counter[str]]  # gold tag -> predicted tag -> tokens
_FILE = "held_out.json"


@dataclass(frozen=True)
class HeldOutScores:
    by_fold: dict[str, Confusions]  # for each domain
    by_domain: dict[str, Confusions]
    readings: list[Reading]

    def save(self, folder: Path) -> None:
        (folder / _FILE).write_bytes(TypeAdapter(HeldOutScores).dump_json(self))

    @classmethod
    def load(cls, folder: Path) -> "HeldOutScores":
        return TypeAdapter(cls).validate_json((folder / _FILE).read_bytes())


def score_held_out(
    dictionary: Dictionary,
    domains: Sequence[Domain],
    spoken: Sequence[list[SpokenToken]],
    folds: int,
    seed: int,
) -> HeldOutScores:
    trainer, scores = Trainer(dictionary, domains, seed), HeldOutScores({}, {}, [])
    for fold in range(folds):
        classifier = trainer.without_fold(fold, folds)
        for domain in domains:
            held_out = [each for each in domain.sentences() if sentence_key(each) % folds == fold]
            _count(classifier, domain, held_out, scores.by_fold)
        unheard = [each for each in spoken if sentence_key(tagged(each)) % folds == fold]
        scores.readings.extend(compare_readings(Speaker(classifier), unheard))
    for domain in domains:
        _count(trainer.without_domain(domain.name), domain, domain.sentences(), scores.by_domain)
    return scores


def _count(
    classifier: Classifier,
    domain: Domain,
    sentences: Iterable[TaggedSentence],
    by_name: dict[str, Confusions],
) -> None:
    """Every token that has a label in the common conventions counts."""
    confusions = by_name.setdefault(domain.name, {})
    views = [domain.in_common_conventions(sentence)[0] for sentence in sentences]
    predicted = classifier.classify_tokens([view.tokens for view in views])
    for view, tags in zip(views, predicted, strict=True):
        for gold, tag in zip(view.tags, tags, strict=True):
            if gold is not None:
                confusions.setdefault(gold, Counter())[tag.tag] += 1
