"""A cheap look at the context, which spares most `to`s and `there`s the context ranker."""

from collections.abc import Mapping, Sequence
from itertools import compress

import numpy as np

from lexnorm.model.everyday_features import FIT_WEIGHT
from lexnorm.model.memory import Memory
from lexnorm.model.options import Options
from lexnorm.model.reading import Site, TokenView
from lexnorm.model.sites import OptionRows, Sites, Tokens
from lexnorm.resources import Resources

# Log odds. A site is kept if the gate alone gives an option the first, or with the general
# trigrams the second.
_LIKELY_ALONE, _LIKELY_IN_CONTEXT = -2.5, -4.0


def screened(
    readings: Sequence[tuple[Sequence[TokenView], list[Site]]], resources: Resources
) -> list[list[Site]]:
    """Each message's sites, less those that its context gives no chance."""
    memory = Memory()
    rows = Sites([(views, sites, memory) for views, sites in readings if sites])
    if "general_trigrams" not in resources or not rows.sites:
        return [sites for _, sites in readings]
    kept = iter(_have_a_chance(rows, resources).tolist())
    return [list(compress(sites, kept)) for _, sites in readings]


def screened_sites(
    tokens: Tokens,
    merges: Sequence[tuple[int, int, str]],
    options: Mapping[str, Options | None],
    resources: Resources,
) -> list[list[Site]]:
    """As `screened` after `sites_of`, but no site is made only to be dropped.

    `merges` count their places through all the tokens.
    """
    cases = [(view.folded, view.options) for view in tokens.types if view.options]
    is_case = np.array([view.options is not None for view in tokens.types], bool)
    at = np.flatnonzero(is_case[tokens.type])
    singles = [(is_case.cumsum() - 1)[tokens.type[at]], at, at + 1]
    merged = []
    for first, last, unit in merges:
        if found := options.get(unit):
            merged.append((len(cases), first, last))
            cases.append((unit, found))
    case, start, end = np.hstack([singles, np.array(merged, int).reshape(-1, 3).T])
    message = tokens.message[start]
    offset = tokens.offsets[message]
    table = np.array([case, message, start - offset, end - offset])
    if "general_trigrams" in resources and cases:
        table = table[:, _have_a_chance(OptionRows(tokens, cases, table), resources)]
    sites: list[list[Site]] = [[] for _ in range(len(tokens.sizes))]
    for number, owner, first, last in zip(*table.tolist(), strict=True):
        sites[owner].append(Site._make((first, last, *cases[number])))
    return sites


def _have_a_chance(rows: OptionRows, resources: Resources) -> np.ndarray:
    own, option = rows.fits(resources.general_trigrams)
    in_context = rows.gate_log_odds + FIT_WEIGHT * (option.both - own.both)
    likely = (rows.gate_log_odds > _LIKELY_ALONE) | (in_context > _LIKELY_IN_CONTEXT)
    return np.logical_or.reduceat(likely, rows.first_rows)
