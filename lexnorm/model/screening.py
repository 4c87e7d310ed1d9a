"""A cheap look at the context, which spares most `to`s and `there`s the context ranker."""

from collections.abc import Sequence
from itertools import compress

import numpy as np

from lexnorm.model.everyday_features import FIT_WEIGHT
from lexnorm.model.memory import Memory
from lexnorm.model.reading import Site, TokenView
from lexnorm.model.sites import Sites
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
    own, option = rows.fits(resources.general_trigrams)
    in_context = rows.gate_log_odds + FIT_WEIGHT * (option.both - own.both)
    likely = (rows.gate_log_odds > _LIKELY_ALONE) | (in_context > _LIKELY_IN_CONTEXT)
    kept = iter(np.logical_or.reduceat(likely, rows.first_rows).tolist())
    return [list(compress(sites, kept)) for _, sites in readings]
