"""Seeded properties of reading and writing, on random graphs with awkward names."""

import contextlib
import io

import networkx as nx
import numpy as np
import pytest

from sbm_nb.checks import GraphError
from sbm_nb.detection.detect import detect
from sbm_nb.io.read import as_graph, read_graph
from sbm_nb.io.write import NETWORK_SUFFIXES, TABLE_SUFFIXES
from sbm_nb.models.scores import accuracy

PIECES = [*"aZé北#%,;|\"'=+-@<>&\\{}[]*$07. ", "NA", "&amp;", "source", "1e5", " # "]


def random_network(seed):
    rng = np.random.default_rng(seed)
    n = int(rng.integers(1, 13))
    network = nx.gnp_random_graph(n, rng.uniform(0, 0.7), seed=seed)
    if seed % 2:
        for *_, record in network.edges(data=True):
            record["weight"] = float(rng.choice([1, 2, 0.5, 1.125, 1500, 1e-7, 1e12]))
    if seed % 3 == 0:
        names = rng.choice(np.arange(-3, 20), n, replace=False) * rng.choice([1, 10**15])
        return nx.relabel_nodes(network, dict(enumerate(names.tolist())))
    words = {"word"}
    while len(words) < n:
        words.add("".join(rng.choice(PIECES, rng.integers(1, 4))).strip() or "word")
    return nx.relabel_nodes(network, dict(enumerate(sorted(words))))


def same(graph, network):
    def weights(g):
        return {frozenset((u, v)): w for u, v, w in g.edges(data="weight", default=1)}

    back = graph.to_networkx()
    return set(back) == set(network) and weights(back) == pytest.approx(weights(network), 1e-12)


@pytest.mark.parametrize("suffix", [*TABLE_SUFFIXES, *NETWORK_SUFFIXES, ".csv.gz", ".gml.bz2"])
def test_writing_then_reading_keeps_a_graph(tmp_path, suffix):
    if suffix == ".parquet":
        pytest.importorskip("pyarrow")
    path = tmp_path / f"graph{suffix}"
    for seed in range(40):
        network = random_network(seed)
        as_graph(network).save(path)
        assert same(read_graph(path), network), seed


@pytest.mark.parametrize("library", ["networkx", "igraph"])
def test_converting_there_and_back_keeps_a_graph(library):
    pytest.importorskip(library)
    for seed in range(40):
        network = random_network(seed)
        nx.set_node_attributes(network, {v: len(str(v)) for v in list(network)[::2]}, "size")
        back = as_graph(getattr(as_graph(network), f"to_{library}")())
        assert same(back, network), seed
        assert dict(back.to_networkx().nodes(data=True)) == dict(network.nodes(data=True))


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
