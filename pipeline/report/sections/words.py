"""Li & Liu's Table 2: ranked lists for isolated words."""

from collections.abc import Sequence

from corpora.message import Pair
from lexnorm.metrics.lookup import lookup_lists
from lexnorm.metrics.seen import SeenPairs
from lexnorm.metrics.words import WORD_METRICS, TopN, by_folded_token, gold_rank, gold_words
from pipeline.report.blocks import Block, Line, LinePlot, Section, Text
from pipeline.report.error_lists import word_errors
from pipeline.report.results import WordResults
from pipeline.report.score_tables import score_table
from pipeline.report.seen_tables import seen_table, unseen_table

_PLOTTED_RANKS = range(1, 21)


def words_section(test_sets: Sequence[WordResults]) -> Section:
    blocks: list[Block] = [
        Text(
            "Accuracy in percent, as in Li & Liu's Table 2. Each distinct noisy token counts once, "
            "and is right if any of its gold words is among the first N candidates; for coverage, "
            "anywhere in the list. Case is ignored. The paper doesn't say how it counts a token "
            "with several gold words, so top 1 is also given by pair."
        )
    ]
    for results in test_sets:
        note = f"{len(gold_words(results.gold)):,} tokens, {len(_pairs(results)):,} pairs."
        baseline = {"lookup": lookup_lists(results.training)} if results.training else {}
        blocks.append(score_table(results, WORD_METRICS, {**baseline, **results.systems}, note))
    blocks += map(_top_n_plot, test_sets)
    known = [(results, SeenPairs(results.training)) for results in test_sets]
    blocks += [
        seen_table([(results, _pairs(results), seen) for results, seen in known], "Pairs"),
        unseen_table(
            [(results, seen.unseen_tokens(results.gold)) for results, seen in known],
            TopN(1),
            "Top 1 on tokens that training never paired with a gold word",
        ),
    ]
    blocks += [word_errors(each, system) for each in test_sets for system in each.final_systems]
    return Section("words", "Isolated words (Table 2)", blocks)


def _pairs(results: WordResults) -> list[Pair]:
    return [
        Pair(token, word) for token, words in gold_words(results.gold).items() for word in words
    ]


def _top_n_plot(results: WordResults) -> LinePlot:
    gold = gold_words(results.gold)
    lines = []
    for system, lists in results.systems.items():
        folded = by_folded_token(lists)
        ranks = [gold_rank(wanted, folded.get(token, ())) for token, wanted in gold.items()]
        found = [rank for rank in ranks if rank is not None]
        points = [
            (float(n), 100 * sum(rank <= n for rank in found) / max(len(gold), 1))
            for n in _PLOTTED_RANKS
        ]
        lines.append(Line(system, points))
    if printed := results.published.counterparts.get("rerank"):
        points = [(n, printed[f"top{n}"]) for n in _PLOTTED_RANKS if f"top{n}" in printed]
        lines.append(Line("rerank, published", points, dashed=True))
    return LinePlot(f"{results.name}_top_n", f"Top N on {results.title}", "N", "Accuracy, %", lines)
