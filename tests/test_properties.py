"""Seeded properties of reading and writing, on random graphs with awkward names."""

import contextlib
import io
import json
import warnings

import networkx as nx
import numpy as np
import pytest

from sbm_nb.checks import GraphError
from sbm_nb.detection.detect import detect
from sbm_nb.io.read import as_graph, read_graph
from sbm_nb.io.write import NETWORK_SUFFIXES, TABLE_SUFFIXES
from sbm_nb.models.scores import accuracy

SEEDS = 60
PIECES = [*"aZé北#%,;|\"'=+-@<>&\\{}[]*$07. ", "NA", "&amp;", "source", "1e5", " # "]


def random_network(seed):
    """Weights, signs, directions, sides and the kind of name are each drawn by a coin."""
    rng = np.random.default_rng(seed)
    n, (weighted, signed, directed, sided, numbered) = rng.integers(1, 13), rng.random(5) < 0.5
    network = nx.gnp_random_graph(n, rng.uniform(0, 0.7), seed=seed, directed=directed)
    if sided:
        side = rng.integers(2, size=n).tolist()
        network.remove_edges_from([(u, v) for u, v in network.edges if side[u] == side[v]])
        nx.set_node_attributes(network, dict(enumerate(side)), "bipartite")
    for *_, record in network.edges(data=True) if weighted or signed else ():
        size = rng.choice([1, 2, 0.5, 1.125, 2020, 1e-7, 1e12]) if weighted else 1
        record["weight"] = float(size * rng.choice([1, -1] if signed else [1]))
    if numbered:
        names = rng.choice(np.arange(-3, 20), n, replace=False) * rng.choice([1, 10**15])
        return nx.relabel_nodes(network, dict(enumerate(names.tolist())))
    words = {"word"}
    while len(words) < n:
        words.add("".join(rng.choice(PIECES, rng.integers(1, 4))).strip() or "word")
    return nx.relabel_nodes(network, dict(enumerate(sorted(words))))


def facts(network):
    """All that a graph says, in a form that does not depend on any order."""
    ends = tuple if network.is_directed() else frozenset
    weights = {ends((u, v)): w for u, v, w in network.edges(data="weight", default=1)}
    return network.is_directed(), dict(network.nodes(data="bipartite")), weights


def kept(graph):
    """The same of one of our graphs, without going through a writer."""
    names, directed = graph.names.tolist(), graph.arcs is not None
    entries, ends = (graph.arcs, tuple) if directed else (graph.adjacency, frozenset)
    weights = {ends((names[u], names[v])): w for (u, v), w in entries.todok().items()}
    sides = [None] * len(names) if graph.sides is None else graph.sides.tolist()
    pattern = abs(entries) + abs(entries).T
    assert ((graph.adjacency != 0) != (pattern != 0)).nnz == 0 and graph.adjacency.data.all()
    assert graph.adjacency.has_canonical_format and entries.indices.dtype == np.int32
    return directed, dict(zip(names, sides, strict=True)), weights


@pytest.mark.parametrize("suffix", [*TABLE_SUFFIXES, *NETWORK_SUFFIXES, ".csv.gz", ".gml.bz2"])
def test_writing_then_reading_keeps_a_graph(tmp_path, suffix):
    if suffix == ".parquet":
        pytest.importorskip("pyarrow")
    path = tmp_path / f"graph{suffix}"
    for seed in range(SEEDS):
        network = random_network(seed)
        as_graph(network).save(path)
        assert facts(network) == kept(read_graph(path)), seed


@pytest.mark.parametrize("suffix", NETWORK_SUFFIXES)
def test_networkx_and_igraph_open_what_we_write(tmp_path, suffix):
    igraph, path = pytest.importorskip("igraph"), tmp_path / f"graph{suffix}"
    for seed in range(SEEDS):
        network = random_network(seed)
        as_graph(network).save(path)
        back = getattr(nx, f"read_{suffix[1:]}")(path)
        assert facts(nx.relabel_nodes(back, str)) == facts(nx.relabel_nodes(network, str)), seed
        if suffix != ".gexf":
            with warnings.catch_warnings(action="ignore"):  # of entities that it leaves as they are
                opened = igraph.read(str(path))
            assert (opened.vcount(), opened.ecount()) == (len(network), len(network.edges))
            assert opened.is_directed() == network.is_directed()


@pytest.mark.parametrize("library", ["networkx", "igraph"])
def test_converting_there_and_back_keeps_a_graph(library):
    pytest.importorskip(library)
    for seed in range(SEEDS):
        network = random_network(seed)
        nx.set_node_attributes(network, {v: len(str(v)) for v in list(network)[::2]}, "size")
        back = as_graph(getattr(as_graph(network), f"to_{library}")())
        assert facts(network) == kept(back), seed
        assert back.attributes["size"].tolist() == [size for _, size in network.nodes(data="size")]


def test_json_and_a_pair_of_tables_keep_a_graph():
    for seed in range(SEEDS):
        graph = as_graph(network := random_network(seed))
        stored = json.dumps(nx.node_link_data(network, edges="links"))
        assert facts(network) == kept(read_graph(io.StringIO(stored))), seed
        if graph.n_edges:
            back = as_graph(graph.to_edge_frame(), vertices=graph.to_frame())
            assert facts(network) == kept(back) and back.names.tolist() == list(network), seed


@pytest.mark.parametrize("suffix", [".csv", ".txt", *NETWORK_SUFFIXES])
def test_a_damaged_file_gives_a_graph_or_a_refusal(tmp_path, suffix):
    rng, path, read = np.random.default_rng(0), tmp_path / f"graph{suffix}", 0
    for seed in range(10):
        as_graph(random_network(seed)).save(path)
        for _ in range(15):
            text, cut = path.read_text(encoding="utf-8"), int(rng.integers(path.stat().st_size))
            text = text[:cut] + rng.choice([*PIECES, "\n", ""]) + text[cut + rng.integers(9) :]
            with contextlib.suppress(GraphError):
                adjacency = read_graph(io.StringIO(text)).adjacency
                assert (adjacency != adjacency.T).nnz == 0 and np.isfinite(adjacency.data).all()
                read += 1
    assert 0 < read < 150


def test_relabelling_vertices_keeps_a_clear_partition():
    for seed in range(5):
        network = nx.planted_partition_graph(3, 25, 0.6, 0.02, seed=seed)
        names = np.random.default_rng(seed).permutation(75).astype(str).tolist()
        result = detect([(names[v], names[u]) for u, v in network.edges], k=3)
        found = dict(zip(result.graph.names, result.labels, strict=True))
        assert accuracy(np.arange(75) // 25, [found[name] for name in names]) == 1
