"""The learned model of how words are mistyped, and the search through it."""
