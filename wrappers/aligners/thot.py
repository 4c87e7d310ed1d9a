"""Alignment in process, through sil-thot. It is imported on use: only training needs it."""

from typing import Any

from wrappers.aligners.corpus import Corpus, Links

_ITERATIONS = 5  # of expectation maximization


def align(corpus: Corpus, hmm: bool) -> list[Links]:
    """With fast_align's model, or with the HMM of Vogel et al. started from IBM model 1."""
    from thot.alignment import FastAlignModel, HmmAlignmentModel, Ibm1AlignmentModel
    from threadpoolctl import threadpool_limits

    # Threads add up their counts in any order, and the alignments would differ between runs.
    with threadpool_limits(1, user_api="openmp"):
        model: Any = Ibm1AlignmentModel() if hmm else FastAlignModel()
        for source, target in corpus:
            model.add_sentence_pair(source, target)
        _train(model)
        if hmm:
            model = HmmAlignmentModel(model)
            _train(model)
        sources, targets = zip(*corpus, strict=True)
        return [_links(matrix) for _, matrix in model.get_best_alignments(sources, targets)]


def grow_diag_final_and(forward: Links, backward: Links, rows: int, columns: int) -> Links:
    from thot.common import WordAlignmentMatrix

    matrices = []
    for links in (forward, backward):
        matrices.append(WordAlignmentMatrix(rows, columns))
        for row, column in links:
            matrices[-1].set(row, column)
    matrices[0].grow_diag_final_and(matrices[1])
    return _links(matrices[0])


def _train(model: Any) -> None:
    model.start_training()
    for _ in range(_ITERATIONS):
        model.train()
    model.end_training()


def _links(matrix: Any) -> Links:
    rows, columns = matrix.to_numpy().nonzero()
    return list(zip(rows.tolist(), columns.tolist(), strict=True))
