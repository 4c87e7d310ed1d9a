"""Normalization as phrase-based translation between letters, character blocks and phones."""
