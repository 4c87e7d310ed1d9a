"""Readers for the layouts in which public data sets come."""
