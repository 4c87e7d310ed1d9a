"""Li & Liu's Table 4: what the unsupervised list and its word vectors add."""

from collections.abc import Sequence

from pipeline.report.blocks import Column, Row, Section, Table, Text
from pipeline.report.results import PRINTED_SUFFIX, Results, SentenceResults, WordResults
from pipeline.report.score_tables import signatures, system_cell, system_label


def corpus_similarity_section(
    words: Sequence[WordResults], sentences: Sequence[SentenceResults]
) -> Section:
    """The systems are named A, B and C, and A_printed and so on."""
    levels: dict[str, Sequence[Results]] = {"words": words, "sentences": sentences}
    test_sets = [*words, *sentences]
    columns = [
        Column(
            f"{results.name}_{results.main_metrics[0].key}", _heading(results), level.capitalize()
        )
        for level, members in levels.items()
        for results in members
    ]
    systems = {system for results in test_sets for system in results.systems}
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
            highlight=system.startswith("C"),
        )
        for system in sorted(systems, key=lambda name: (not name.endswith(PRINTED_SUFFIX), name))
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
        "and C with all of it. In A and B the reranker doesn't see the vectors either. "
        "Sentences use reranker 2."
    )
    return Section("corpus_similarity", "Corpus similarity (Table 4)", [introduction, table])


def _heading(results: Results) -> str:
    return f"{results.title}, by pair" if results.published.by_pair else results.title
