"""Candidate generators. Each module here holds one, and is named as experiments name it."""

import importlib
import pkgutil

from lexnorm.generator import Generator


def generator_names() -> list[str]:
    return sorted(module.name for module in pkgutil.iter_modules(__path__))


def generator_class(name: str) -> type[Generator]:
    module = importlib.import_module(f"{__name__}.{name}")
    (found,) = (
        value
        for value in vars(module).values()
        if isinstance(value, type)
        and issubclass(value, Generator)
        and value.__module__ == module.__name__
    )
    return found
