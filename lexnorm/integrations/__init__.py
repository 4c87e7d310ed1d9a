"""The normalizer as a part of other libraries' pipelines."""
