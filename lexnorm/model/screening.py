"""A cheap look at the context, which spares most `to`s and `there`s the context ranker."""

from collections.abc import Mapping, Sequence
from itertools import compress

import numpy as np

from lexnorm.model.everyday_features import FIT_WEIGHT
from lexnorm.model.options import Options
from lexnorm.model.reading import Site, TokenView
from lexnorm.model.sites import Sites, Tokens
from lexnorm.model.type_table import NO_CASE
from lexnorm.resources import Resources

# Log odds. A site is kept if the gate alone gives an option the first, or with the general
# trigrams the second.
_LIKELY_ALONE, _LIKELY_IN_CONTEXT = -2.5, -4.0


def screened(
    readings: Sequence[tuple[Sequence[TokenView], list[Site]]], resources: Resources
) -> list[list[Site]]:
    """Each message's sites, less those that its context gives no chance."""
    with_sites = [(views, sites) for views, sites in readings if sites]
    if "general_trigrams" not in resources or not with_sites:
        return [sites for _, sites in readings]
    kept = iter(_have_a_chance(Sites.of(with_sites), resources).tolist())
    return [list(compress(sites, kept)) for _, sites in readings]


def screened_sites(
    tokens: Tokens,
    merges: Sequence[tuple[int, int, str]],
    options: Mapping[str, Options | None],
    resources: Resources,
) -> Sites:
    """As `screened` after `sites_of`, but in arrays. `merges` count through all the tokens."""
    own = tokens["case"]
    at = np.flatnonzero(own != NO_CASE)
    merged = [(first, last, (unit, it)) for first, last, unit in merges if (it := options[unit])]
    case = np.append(own[at], tokens.table.numbered_cases([each[2] for each in merged]))
    spans = np.array([each[:2] for each in merged], int).reshape(-1, 2).T
    start, end = np.hstack([[at, at + 1], spans])
    message = tokens.message[start]
    offset = tokens.offsets[message]
    sites = np.array([case, message, start - offset, end - offset])
    sites = sites[:, message.argsort(kind="stable")]
    if "general_trigrams" in resources and len(case):
        sites = sites[:, _have_a_chance(Sites(tokens, sites), resources)]
    return Sites(tokens, sites)


def _have_a_chance(rows: Sites, resources: Resources) -> np.ndarray:
    own, option = rows.fits(resources.general_trigrams)
    in_context = rows.gate_log_odds + FIT_WEIGHT * (option.both - own.both)
    likely = (rows.gate_log_odds > _LIKELY_ALONE) | (in_context > _LIKELY_IN_CONTEXT)
    return np.logical_or.reduceat(likely, rows.first_rows)
