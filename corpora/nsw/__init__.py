"""Text whose non-standard words (NSWs) carry Sproat et al.'s tags."""
