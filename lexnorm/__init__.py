"""Turn noisy text into standard text."""
