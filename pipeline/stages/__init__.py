"""The stages. Each reads its inputs, calls the library and writes its output folder."""

import importlib
import pkgutil
from functools import cache


@cache
def register_stages() -> None:
    """Luigi knows a stage by name once its module has been imported."""
    for module in pkgutil.iter_modules(__path__):
        importlib.import_module(f"{__name__}.{module.name}")
