"""The published figures that ours stand beside."""

from functools import cache
from importlib.resources import files

import yaml
from pydantic import BaseModel, ConfigDict


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid")


class QuotedSystem(_Strict):
    label: str
    figures: dict[str, float]  # by metric key


class PublishedSet(_Strict):
    title: str
    gold_as_written: bool = False
    by_pair: bool = False  # a token counts once for each of its gold words
    counterparts: dict[str, dict[str, float]] = {}
    others: dict[str, QuotedSystem] = {}


class Published(_Strict):
    test_sets: dict[str, PublishedSet]
    language_means: dict[str, QuotedSystem]
    stand_ins: dict[str, str]


@cache
def published() -> Published:
    text = (files("pipeline.report") / "published.yaml").read_text(encoding="utf-8")
    return Published.model_validate(yaml.safe_load(text))
