"""The `nsw` key: what the classifier of non-standard words learns from and is measured on."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from corpora.nsw.domains import Domain, domain, domain_names
from pipeline.config.conversion import Place, convert_fields
from pipeline.config.document import Word


@dataclass(frozen=True)
class DomainSource:
    name: str = ""
    path: Path | None = None
    encoding: str = "utf-8"

    def __post_init__(self) -> None:
        if bool(self.name) == bool(self.path):
            raise ValueError("give either a name or a path")

    @classmethod
    def from_config(cls, value: Any, place: Place) -> Self:
        if isinstance(value, Word):
            if not (value.folder / Path(value).expanduser()).is_file():
                place.choose(value, domain_names(), f"file (in {value.folder}) or domain")
            value = {"name" if value in domain_names() else "path": value}
        elif isinstance(value, dict) and "name" in value:
            place.choose(value["name"], domain_names(), "domain")
        return convert_fields(cls, value, place)

    @property
    def label(self) -> str:
        return self.path.name if self.path else self.name

    def open(self) -> Domain:
        return domain(self.path or self.name, self.encoding)

    def content_key(self) -> dict[str, Any]:
        return {"content": self.open().fingerprint(), "name": self.label}


@dataclass(frozen=True)
class NswSettings:
    # Each gets a column in the slides' tables. The first stands for their news domain.
    domains: tuple[DomainSource, ...] = ()
    # The saved classifier learns from these and from `domains`; without either, from the starter.
    train: tuple[DomainSource, ...] = ()
    folds: int = 5
    # Also retrain the saved classifier without each fold and without each domain, and score it.
    score_saved: bool = False
    seed: int = 1

    def __post_init__(self) -> None:
        if self.folds < 2:
            raise ValueError("folds: allowed: a whole number from 2")
        if len(self.sources()) < len({*self.domains, *self.train}):
            raise ValueError("two domains have the same name; rename one of the files")

    def sources(self) -> dict[str, DomainSource]:
        named = (*self.domains, *self.train) or (DomainSource("starter"),)
        return {source.label: source for source in named}

    def measured(self) -> dict[str, DomainSource]:
        return {source.label: source for source in self.domains}
