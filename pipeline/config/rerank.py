"""The `rerank` key: the paper's rerankers, and the lists that feed them."""

from dataclasses import dataclass, fields

from lexnorm.rerank import RerankSettings


@dataclass(frozen=True)
class RerankComponent(RerankSettings):
    # Both name generators that feed no reranker. A sweep varies `without` and keeps the other.
    reported_only: tuple[str, ...] = ()
    without: tuple[str, ...] = ()
    table4: bool = False
    printed: bool = False  # also run the system as Li & Liu describe it
    departures: bool = False  # and each step from that one to this one

    def learning(self) -> RerankSettings:
        return RerankSettings(**{f.name: getattr(self, f.name) for f in fields(RerankSettings)})
