"""Scores in percent, each with an interval and a signature of how it was computed."""
