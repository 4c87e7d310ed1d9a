class DataError(ValueError):
    """A file or setting that the user can mend. The message names the place and the cause."""
