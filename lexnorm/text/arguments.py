"""Checks of what callers hand to the library."""

from collections.abc import Iterable


def checked_texts(texts: Iterable[str], name: str = "texts") -> list[str]:
    """The texts as a list. One string is refused, since it would be read letter by letter.

    >>> checked_texts("c u")
    Traceback (most recent call last):
    TypeError: texts must be a list of strings, not one string
    """
    if isinstance(texts, str):
        raise TypeError(f"{name} must be a list of strings, not one string")
    texts = list(texts)
    for text in texts:
        if not isinstance(text, str):
            raise TypeError(f"expected a string, not {type(text).__name__}: {text!r:.40}")
    return texts
