"""Model-written lists of English abbreviations and cue words."""
