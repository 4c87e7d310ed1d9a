"""The hot loops, in C++: the edit search, boosted trees, and lookups of words and trigrams."""

from lexnorm.native._native import (
    DictionarySearch,
    OpenSearch,
    TrigramModel,
    WordIndex,
    distinct,
    squeezed,
    with_sorted_letters,
)
from lexnorm.native.forest import Forest

__all__ = [
    "DictionarySearch",
    "Forest",
    "OpenSearch",
    "TrigramModel",
    "WordIndex",
    "distinct",
    "squeezed",
    "with_sorted_letters",
]
