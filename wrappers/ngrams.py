"""A back-off language model as arrays."""

from typing import NamedTuple

import numpy as np


class Ngrams(NamedTuple):
    """The n-grams of one order, with weights in log10."""

    words: np.ndarray  # a row of word numbers for each, in reading order
    probabilities: np.ndarray
    backoffs: np.ndarray
