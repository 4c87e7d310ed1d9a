"""Tokens, casing, spelling and changes: what needs no model."""
