"""What the types of the stages' inputs and settings are made of.

A stage names its inputs once, in a `TypedDict` that is generic in `Input`. `requires` returns it
with `Stage`, and `build` takes it with `Path`. `build` takes the type that `settings` returns.
A stage without inputs takes `inputs: object`, and one without settings `settings: None`.
"""

from typing import Generic, TypedDict, TypeVar

Input = TypeVar("Input")  # a stage while planning, its output folder while building
_Keys = TypeVar("_Keys")


class UnderBest(TypedDict, Generic[_Keys]):
    """Settings nested as in an experiment, so that `lexnorm status` names them as users do."""

    best: _Keys


class Top(TypedDict):
    top: int
