"""Li & Liu's Table 4: what the unsupervised list and its word vectors add."""

from collections.abc import Sequence

from pipeline.report.blocks import Column, Row, Section, Table, Text
from pipeline.report.results import Results, SentenceResults, WordResults
from pipeline.report.score_tables import signatures, system_cell, system_label


def corpus_similarity_section(
    words: Sequence[WordResults], sentences: Sequence[SentenceResults]
) -> Section:
    """The systems are named A, B and C."""
    levels: dict[str, Sequence[Results]] = {"words": words, "sentences": sentences}
    test_sets = [*words, *sentences]
    columns = [
        Column(f"{results.name}_{results.main_metrics[0].key}", results.title, level.capitalize())
        for level, members in levels.items()
        for results in members
    ]
    rows = [
        Row(
            system,
            system_label(system),
            [
                system_cell(results, results.main_metrics[0], system, results.systems[system])
                if system in results.systems
                else None
                for results in test_sets
            ],
            highlight=system == "C",
        )
        for system in sorted({system for results in test_sets for system in results.systems})
    ]
    table = Table(
        "systems",
        "Systems A, B and C",
        columns,
        rows,
        row_heading="System",
        signature=signatures(results.main_metrics[0] for results in test_sets),
        main=True,
    )
    introduction = Text(
        "Top-1 accuracy in percent after reranking, as in Li & Liu's Table 4. A reranks without "
        "the corpus similarity list, B with that list but without the word vector term of Eq. 1, "
        "and C with all of it. Sentences use reranker 2."
    )
    return Section("corpus_similarity", "Corpus similarity (Table 4)", [introduction, table])
