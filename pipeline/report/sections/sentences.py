"""Li & Liu's Table 3: words in sentences, with the noisy positions given."""

from collections.abc import Sequence

from lexnorm.metrics.judgements import Outcome
from lexnorm.metrics.seen import SeenPairs
from lexnorm.metrics.sentences import SentenceAccuracy
from pipeline.report.blocks import Block, Section, Text
from pipeline.report.error_lists import message_errors
from pipeline.report.results import SentenceResults
from pipeline.report.score_tables import score_table
from pipeline.report.seen_tables import changed_pairs, seen_table, unseen_table


def sentences_section(test_sets: Sequence[SentenceResults]) -> Section:
    blocks: list[Block] = [
        Text(
            "Accuracy in percent over the tokens that gold changes, as in Li & Liu's Table 3. "
            "The systems are told which tokens to change. Case is ignored."
        )
    ]
    known = [(each, changed_pairs(each.gold), SeenPairs(each.training)) for each in test_sets]
    for results, changes, _ in known:
        note = f"{len(results.gold):,} messages, {len(changes):,} changed tokens."
        blocks.append(score_table(results, results.main_metrics, results.systems, note))
    blocks += [
        seen_table(known, "Changed tokens"),
        unseen_table(
            [(results, seen.unseen_changes(results.gold)) for results, _, seen in known],
            SentenceAccuracy(),
            "Accuracy on changes that training had not seen",
        ),
    ]
    blocks += [
        message_errors(results, system, {Outcome.WRONG, Outcome.MISSED})
        for results in test_sets
        for system in results.final_systems
    ]
    return Section("sentences", "Words in sentences (Table 3)", blocks)
