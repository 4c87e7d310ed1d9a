"""Content-addressed stages on top of Luigi. Nothing here knows about normalization."""
