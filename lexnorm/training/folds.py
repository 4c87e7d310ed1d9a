"""Out-of-fold candidate lists.

On their own training pairs the generators look perfect, and a ranker trained on such lists would
trust them blindly. So each token belongs to a fold, and its training list comes from a generator
that saw no pair of that fold.
"""

from collections.abc import Iterable, Sequence

from lexnorm.generator import CandidateLists, Generator, TrainingPairs, fold_of


def without_fold(pairs: TrainingPairs, fold: int, folds: int) -> TrainingPairs:
    train, splits = (
        [pair for pair in kind if fold_of(pair.noisy, folds) != fold]
        for kind in (pairs.train, pairs.splits)
    )
    return TrainingPairs(train, pairs.dev, (fold, folds), splits)


def held_out_lists(
    fold_generators: Sequence[Generator], tokens: Iterable[str], top: int
) -> CandidateLists:
    """`fold_generators[i]` was trained without fold i. An unsupervised generator stands alone."""
    distinct = list(dict.fromkeys(tokens))
    lists: CandidateLists = {}
    for fold, generator in enumerate(fold_generators):
        members = [token for token in distinct if fold_of(token, len(fold_generators)) == fold]
        lists.update(zip(members, generator.candidates(members, top), strict=True))
    return {token: lists[token] for token in distinct}
