"""Normalizing files of any length in their own format, keeping every byte that is not changed."""
