class ModelError(ValueError):
    """A saved model is missing, damaged, too new, or lacks the part that was asked for."""
