"""The two hot loops, in C++: the edit search and the walk through boosted trees."""

from lexnorm.native._native import DictionarySearch, OpenSearch
from lexnorm.native.forest import Forest

__all__ = ["DictionarySearch", "Forest", "OpenSearch"]
