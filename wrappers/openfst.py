"""Weighted lattices and transducers, through pynini. Costs add along a path; the least wins.

A symbol is one character, and reaches OpenFst only as a number: no text (`[`, `\\`, NUL) means
anything to it. pynini is imported on use, since most commands never need it.
"""

import struct
from collections.abc import Iterable
from functools import cache
from itertools import pairwise, zip_longest
from typing import Any, NamedTuple

import numpy as np

_EPSILON = 0  # OpenFst's label for no symbol
# A `const` FST of `standard` arcs, as OpenFst writes it. The header ends in the start state and the
# numbers of states and arcs.
_HEADER = struct.Struct("=41x3q")
_STATE = np.dtype([("final", "f4"), ("first_arc", "u4"), ("counts", "3u4")])
_ARC = np.dtype([("input", "i4"), ("output", "i4"), ("cost", "f4"), ("next", "i4")])


@cache
def _pynini() -> Any:
    import pynini

    return pynini


class Edge(NamedTuple):
    start: int
    end: int
    text: str
    cost: float
    tag: int | None = None  # given back when a path is traced


class Graph(NamedTuple):
    """A lattice as arrays, for searching. State s has the arcs `offsets[s]` to `offsets[s + 1]`.

    Costs are pushed towards the start, so the cost of a path's beginning is already that of its
    best ending.
    """

    start: int
    offsets: np.ndarray
    code_points: np.ndarray
    costs: np.ndarray
    next_states: np.ndarray


class Transducer:
    """Rewrites a string as any sequence of (input, output, cost) phrases."""

    def __init__(self, phrases: Iterable[tuple[str, str, float]]) -> None:
        pynini = _pynini()
        self.fst = fst = pynini.Fst()
        hub = fst.add_state()
        fst.set_start(hub)
        fst.set_final(hub)
        for source, target, cost in phrases:
            labels = list(zip_longest(_labels(source), _labels(target), fillvalue=_EPSILON))
            states = [hub, *(fst.add_state() for _ in labels[1:]), hub]
            for step, (state, following) in enumerate(pairwise(states)):
                fst.add_arc(state, pynini.Arc(*labels[step], 0.0 if step else cost, following))
        fst.arcsort("ilabel")


class Lattice:
    """Weighted strings, whose paths remember the tags of their edges. A loop must cost above 0."""

    def __init__(self, fst: Any) -> None:
        self._fst = fst

    @classmethod
    def of_edges(cls, edges: Iterable[Edge], last: int) -> "Lattice":
        """The paths from state 0 to state `last`."""
        pynini = _pynini()
        fst, arc, free = pynini.Fst(), pynini.Arc, pynini.Weight.one("tropical")
        fst.add_states(last + 1)
        fst.set_start(0)
        fst.set_final(last)
        inner: dict[tuple[int, int], int] = {}  # edges from one state share their beginnings
        for state, end, text, cost, tag in edges:
            *leading, final = _labels(text) or [_EPSILON]
            for label in leading:
                if (state, label) not in inner:
                    inner[state, label] = fst.add_state()
                    fst.add_arc(state, arc(_EPSILON, label, free, inner[state, label]))
                state = inner[state, label]
            fst.add_arc(state, arc(_EPSILON if tag is None else tag + 1, final, cost, end))
        return cls(fst)

    def pruned(self, beam: float) -> "Lattice":
        """Without the arcs whose best path costs `beam` more than the best of all."""
        return Lattice(_pynini().prune(self._fst, weight=beam))

    def rewritten(self, transducer: Transducer) -> "Lattice":
        return Lattice(_pynini().compose(self._fst, transducer.fst))

    def trace(self, texts: Iterable[str]) -> list[int]:
        """The tags along the best path that spells one of `texts`. There must be such a path."""
        pynini = _pynini()
        wanted = Lattice.of_edges((Edge(0, 1, text, 0.0) for text in texts), 1)._fst
        best = pynini.shortestpath(pynini.compose(self._fst, wanted.project("output")))
        return [label - 1 for label in best.paths().ilabels() if label != _EPSILON]

    def graph(self, beam: float) -> Graph | None:
        """The paths within `beam` of the best one. None if there is no path."""
        import pywrapfst

        strings = self._fst.copy().project("output").rmepsilon().prune(weight=beam).push()
        if not strings.num_states():
            return None
        # OpenFst's constant layout is two flat arrays. Asking for each arc takes 20 times as long.
        image = pywrapfst.convert(strings, "const").write_to_string()
        start, state_count, arc_count = _HEADER.unpack_from(image)
        states = np.frombuffer(image, _STATE, state_count, _HEADER.size)
        arcs = np.frombuffer(image, _ARC, arc_count, _HEADER.size + states.nbytes)
        return Graph(
            start,
            np.append(states["first_arc"], arc_count).astype(np.int64),
            arcs["output"].astype(np.int64) - 1,
            arcs["cost"].astype(np.float64),
            arcs["next"].astype(np.int64),
        )


def _labels(text: str) -> list[int]:
    return [ord(character) + 1 for character in text]
