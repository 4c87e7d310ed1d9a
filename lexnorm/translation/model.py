"""A translation model: a Moses phrase table, and the rules that back it off."""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Self

import numpy as np

from lexnorm.translation.backoff import backoff_rules
from lexnorm.translation.phrases import AlignedPair, LexicalTable, score_phrases
from lexnorm.translation.rules import RULE_FEATURES, Rule, marked, vector
from lexnorm.translation.settings import TranslationSettings
from wrappers.aligners import align
from wrappers.moses import Phrase, PhrasePair, read_phrase_table, write_phrase_table

# The columns before these two hold a phrase pair's four scores.
_PHRASE, _RARITY = RULE_FEATURES.index("phrase"), RULE_FEATURES.index("rarity")


class TranslationModel:
    def __init__(self, table: list[PhrasePair], rules: list[Rule]) -> None:
        self.table = table
        self.rules = rules
        # One row for each phrase pair, then one for each rule.
        self.rows: list[PhrasePair | Rule] = [*table, *rules]
        self.features = np.zeros((len(self.rows), len(RULE_FEATURES)))
        if table:
            self.features[: len(table), :_PHRASE] = np.log([pair.scores for pair in table])
            self.features[: len(table), _PHRASE] = 1
            # Relative frequency trusts a pair that was seen once as much as any other.
            self.features[: len(table), _RARITY] = [1 / pair.counts[2] for pair in table]
        self.features[len(table) :] = [vector(rule.features, RULE_FEATURES) for rule in rules]

    @classmethod
    def train(
        cls,
        pairs: Sequence[tuple[Phrase, Phrase]],
        settings: TranslationSettings,
        rules: Iterable[Rule] = (),
    ) -> Self:
        alignments = align(pairs, settings.aligner, settings.aligner_program)
        corpus = [
            AlignedPair(source, target, tuple(links))
            for (source, target), links in zip(pairs, alignments, strict=True)
            if links
        ]
        return cls.of_aligned(corpus, settings.max_phrase_length, rules)

    @classmethod
    def of_aligned(
        cls, aligned: Iterable[AlignedPair], max_phrase_length: int, rules: Iterable[Rule] = ()
    ) -> Self:
        corpus = [
            AlignedPair(
                marked(source),
                marked(target),
                ((0, 0), *((i + 1, j + 1) for i, j in links), (len(source) + 1, len(target) + 1)),
            )
            for source, target, links in aligned
        ]
        lexical = LexicalTable(corpus)
        table = score_phrases(corpus, lexical, max_phrase_length)
        return cls(table, [*backoff_rules(lexical), *rules])

    def save(self, folder: Path) -> None:
        folder.mkdir(exist_ok=True)
        write_phrase_table(self.table, folder / "phrase-table")
        (folder / "rules.json").write_text(json.dumps(self.rules), encoding="utf-8")

    @classmethod
    def load(cls, folder: Path) -> Self:
        rules = json.loads((folder / "rules.json").read_text(encoding="utf-8"))
        return cls(
            read_phrase_table(folder / "phrase-table"),
            [Rule(tuple(source), tuple(target), features) for source, target, features in rules],
        )
