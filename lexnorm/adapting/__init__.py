"""A small part on top of a trained model, which speaks only of the words that new data shows."""
