import pytest

from wrappers.openfst import Edge, Lattice, Transducer

EDGES = [
    Edge(0, 1, "f", 1.0, tag=0),
    Edge(0, 1, "ph", 2.0, tag=1),
    Edge(0, 1, "pf", 9.0, tag=2),
    Edge(1, 2, "o", 0.5, tag=3),
    Edge(1, 2, "", 3.0, tag=4),
    Edge(0, 2, "fo", 4.0, tag=5),
]


def strings(lattice, beam=100.0):
    """Each string of an acyclic lattice, with its lowest cost."""
    graph, found = lattice.graph(beam), {}
    pending = [(graph.start, "", 0.0)]
    while pending:
        state, text, cost = pending.pop()
        arcs = range(graph.offsets[state], graph.offsets[state + 1])
        if not arcs:
            found[text] = min(cost, found.get(text, cost))
        for arc in arcs:
            letter = chr(graph.code_points[arc])
            pending.append((graph.next_states[arc], text + letter, cost + graph.costs[arc]))
    return found


@pytest.fixture
def lattice():
    return Lattice.of_edges([*EDGES, Edge(2, 3, "$", 0.0)], 3)


def test_the_graph_has_each_string_at_its_cost(lattice):
    expected = {"fo$": 1.5, "pho$": 2.5, "f$": 4, "ph$": 5, "pfo$": 9.5, "pf$": 12}
    assert strings(lattice) == pytest.approx(expected)


def test_a_beam_counts_from_the_best_path(lattice):
    assert set(strings(lattice, beam=1.5)) == set(strings(lattice.pruned(1.5))) == {"fo$", "pho$"}


@pytest.mark.parametrize(
    ("texts", "tags"), [(["fo$"], [0, 3]), (["ph$"], [1, 4]), (["pf$", "pho$"], [1, 3])]
)
def test_tracing_gives_the_tags_of_the_best_path(lattice, texts, tags):
    assert lattice.trace(texts) == tags


def test_rewriting_adds_costs_and_keeps_tags(lattice):
    phrases = [("ph", "v", 1.0), ("o", "eau", 0.25), ("o", "", 2.0), ("$", "$", 0.0)]
    rewritten = lattice.rewritten(Transducer(phrases))
    assert strings(rewritten) == pytest.approx({"veau$": 3.75, "v$": 5.5})
    assert rewritten.trace(["v$"]) == [1, 3]


def test_a_lattice_without_a_path_has_no_graph(lattice):
    assert lattice.rewritten(Transducer([("x", "y", 0.0)])).graph(10) is None


@pytest.mark.parametrize("text", ["[", "[BOS]", "[32]", "\\", "\0", "<eps>", " ", "\ud800", "😀"])
def test_text_that_means_something_to_openfst_stays_text(text):
    lattice = Lattice.of_edges([Edge(0, 1, text, 1.0, tag=7)], 1)
    assert strings(lattice.rewritten(Transducer([(text, text * 2, 1.0)]))) == {text * 2: 2.0}
    assert lattice.trace([text]) == [7]
