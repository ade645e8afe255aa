"""The spectral methods on awkward graphs, and the memory of the fast forms."""

import tracemalloc

import networkx as nx
import numpy as np
import pytest

from sbm_nb.checks import GraphError
from sbm_nb.graphs.graph import Graph
from sbm_nb.io.datasets import load_dataset
from sbm_nb.io.read import as_graph
from sbm_nb.models.scores import accuracy
from sbm_nb.spectral.bethe import bethe_partition
from sbm_nb.spectral.methods import (
    centered_svd_partition,
    power_partition,
    svd1_partition,
    svd2_partition,
)
from sbm_nb.spectral.operators import chebyshev, rayleigh_ritz
from sbm_nb.spectral.planted import ussbm
from sbm_nb.spectral.power import power_iterations
from sbm_nb.spectral.svd import centered_svd

METHODS = [power_partition, svd1_partition, svd2_partition, centered_svd_partition, bethe_partition]


def degenerate_graphs(n):
    """Graphs whose eigenvalues are repeated, symmetric about zero, or nearly all zero."""
    shapes = [nx.star_graph(n - 1), nx.cycle_graph(n), nx.complete_graph(n), nx.path_graph(n)]
    matching = Graph.from_edges(np.arange(0, n, 2), np.arange(1, n, 2), n)
    return [*map(as_graph, shapes), matching, Graph.from_edges([0], [1], n)]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(("n", "k"), [(2, 2), (6, 3), (6, 6), (250, 2), (250, 5)])
def test_degenerate_graphs_get_labels_or_a_plain_refusal(method, n, k):
    for graph in degenerate_graphs(n):
        if method is svd2_partition and k > n // 2:
            with pytest.raises(GraphError, match="use svd1"):
                method(graph, k)
        else:
            labels = method(graph, k)
            assert labels.shape == (n,) and set(labels) <= set(range(k))


@pytest.mark.parametrize("method", METHODS)
def test_repeated_eigenvalues_are_all_found(method):
    ring = as_graph(nx.ring_of_cliques(12, 25))
    assert accuracy(ring.names // 25, method(ring, 12)) == 1


@pytest.mark.parametrize("method", METHODS)
def test_the_negative_eigenvalue_of_two_hubs_is_not_taken_for_groups(method):
    graph, truth = load_dataset("karate")
    assert accuracy(truth, method(graph, 2)) >= (0.8 if method is svd2_partition else 32 / 34)


def test_the_fast_forms_of_the_written_algorithms_store_no_square_matrix():
    n, p, q = 12_000, 0.05, 0.002
    graph, truth = ussbm(n, 2, p, q, seed=0)
    small, _ = ussbm(300, 2, p, q, seed=0)
    for algorithm in (lambda g: power_iterations(g, p, q), lambda g: centered_svd(g, 2, p, q)):
        algorithm(small)  # compiling is not part of the measure
        tracemalloc.start()
        labels = algorithm(graph).labels
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert accuracy(truth, labels) == 1
        assert peak < n * n  # less than one byte for each pair


@pytest.mark.parametrize("seed", range(10))
def test_the_filter_and_its_ritz_step_solve_a_weighted_eigenproblem(seed):
    rng = np.random.default_rng(seed)
    n, outside = rng.integers(20, 80), rng.uniform(1.2, 1.4, 3) * rng.choice([-1, 1], 3)
    values = np.r_[outside, rng.uniform(-1, 1, n - 3)]
    turn, weights = np.linalg.qr(rng.normal(size=(n, n)))[0], rng.uniform(1, 20, n)
    matrix = (turn * values) @ turn.T * np.sqrt(weights / weights[:, None])

    def step(block, out, keep):
        out[:] = 2 * matrix @ block + keep * out

    start = rng.normal(size=(n, 3)).astype(np.float32)
    block, _ = chebyshev(step, (matrix @ start).astype(np.float32), start, degree=20)
    found, basis = rayleigh_ritz(block, matrix @ block, weights)
    np.testing.assert_allclose(found, np.sort(outside), atol=1e-3)
    np.testing.assert_allclose((block @ basis).T * weights @ (block @ basis), np.eye(3), atol=1e-2)
