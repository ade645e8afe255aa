"""The default method on graphs with directions, two sides or signs."""

from dataclasses import replace

import networkx as nx
import numpy as np
import pytest

import sbm_nb as sbm
from sbm_nb.bp.learning import learn, noise_parameters
from sbm_nb.bp.messages import Beliefs, faint_noise
from sbm_nb.detection.significance import _unshuffled
from sbm_nb.models.extensions import DirectedModel, sample_sides, sample_signs
from sbm_nb.search.refits import thinned
from sbm_nb.search.runs import Request, Search

ONWARD = np.roll(np.eye(3), 1, axis=1)
DIRECTED = {
    "cycle": DirectedModel(np.full(3, 1 / 3), 1 + 7 * ONWARD),
    "invisible cycle": DirectedModel(np.full(3, 1 / 3), 5 + 4 * (ONWARD - ONWARD.T)),
    "invisible flow": DirectedModel([0.5, 0.5], [[4, 7], [1, 4]]),
}


def random_sides(seed, rows=300, columns=100, chance=0.05):
    return sample_sides(np.zeros(rows, int), np.zeros(columns, int), [[chance]], seed)


@pytest.mark.parametrize("name", DIRECTED)
def test_directed_groups_are_found_as_well_as_they_can_be(name):
    graph, truth = DIRECTED[name].sample(30_000, seed=11)
    result = sbm.detect(graph)
    assert result.k == truth.max() + 1 and not result.notes
    best = sbm.optimal_accuracy(DIRECTED[name], samples=20_000)
    assert abs(sbm.accuracy(truth, result.labels) - best) < 0.015


def test_a_symmetric_directed_model_has_the_optimum_of_the_undirected():
    model = DirectedModel([0.6, 0.4], [[5, 1], [1, 6]])
    both = [sbm.optimal_accuracy(each, samples=20_000) for each in (model, model.undirected)]
    assert both[0] == pytest.approx(both[1], abs=0.006)


def test_random_directions_make_no_groups_and_spoil_none():
    assert sbm.detect(DirectedModel([1], [[5]]).sample(3000, seed=1)[0]).k == 1
    graph, _ = DirectedModel([0.5, 0.5], [[6, 1], [1, 6]]).sample(3000, seed=1)
    labels = [sbm.detect(each).labels for each in (graph, replace(graph, arcs=None))]
    assert sbm.accuracy(*labels) > 0.995


def test_a_ranking_of_the_vertices_is_not_cut_into_groups():
    graph, truth = sbm.BlockModel.symmetric(2, degree=20, snr=10).sample(1000, seed=2)
    ends, rng = np.array(graph.edges()), np.random.default_rng(2)
    ranks = rng.normal(0, 2, 1000)
    forward = ranks[ends[0]] - ranks[ends[1]] > rng.logistic(size=graph.n_edges)
    arcs = np.where(forward, ends, ends[::-1])
    result = sbm.detect(sbm.Graph.from_edges(*arcs, 1000, directed=True))
    assert result.k == 2 and sbm.accuracy(truth, result.labels) > 0.99
    assert "ranking" in result.notes[0]


def test_a_refit_loses_the_arcs_of_the_edges_that_it_loses():
    graph, _ = DIRECTED["cycle"].sample(500, seed=0)
    less = thinned(Search(graph, Request()), 0).graph
    assert less.n_edges < graph.n_edges and (less.arcs + less.arcs.T).nnz == less.adjacency.nnz


@pytest.mark.parametrize(
    ("chances", "k"),
    [(0.01 + 0.1 * np.eye(3), 3), ([[0.2, 0.01, 0.12], [0.01, 0.2, 0.12]], (2, 3))],
)
def test_groups_of_users_and_items_are_found_with_k_and_without(chances, k):
    rng = np.random.default_rng(3)
    users, items = rng.integers(len(chances), size=800), rng.integers(3, size=400)
    graph = sample_sides(users, items, chances, rng)
    for asked in k, None:
        result = sbm.detect(graph, asked)
        assert result.k == 3 and sbm.accuracy(np.append(users, items), result.labels) > 0.98


def test_a_random_graph_with_two_sides_has_one_group():
    assert sum(sbm.detect(random_sides(seed)).k == 1 for seed in range(20)) >= 19


def test_the_sides_do_not_swing_against_each_other():
    rng = np.random.default_rng(0)
    users, items = rng.integers(3, size=900), rng.integers(4, size=600)
    chances = 0.02 * np.array([[9, 1, 4, 0], [2, 12, 1, 3], [1, 2, 6, 14]])
    network = Search(sample_sides(users, items, chances, rng), Request()).network
    for k in range(2, 7):
        parameters = noise_parameters(network, k)
        state = Beliefs(network, k, faint_noise(network.n, parameters.prior, 0))
        learn(state, parameters, "planted", 30)
        assert np.minimum(*state.masses).sum() > 0.5 * state.masses[0].sum()


@pytest.mark.parametrize("k", [None, 2, 3, (2, 3)])
def test_the_southern_women_are_not_parted_from_their_events(k):
    graph = sbm.as_graph(nx.davis_southern_women_graph())
    result = sbm.detect(graph, k)
    assert sbm.mutual_information(graph.sides, result.labels) < 0.3
    assert result.plot().axes[1].get_ylabel() == "18 of side 0"


def test_the_test_of_structure_keeps_the_sides():
    graph = random_sides(0)
    drawn = _unshuffled(graph.adjacency, graph.sides).step(np.random.default_rng(0), False)
    tails, heads = drawn.adjacency.nonzero()
    assert (graph.sides[tails] != graph.sides[heads]).all()
    assert (drawn.adjacency.sorted_indices() != graph.adjacency).nnz > graph.n_edges
    assert max(sbm.structure_test(random_sides(seed), 19).p_value for seed in range(2)) > 0.05
    planted = sample_sides(np.arange(60) % 2, np.arange(40) % 2, 0.05 + 0.3 * np.eye(2), 0)
    assert sbm.structure_test(planted, 19).p_value == 0.05


def test_a_pair_for_k_is_refused_where_it_cannot_hold():
    for graph, k, options, cause in [
        (nx.path_graph(5), (2, 2), {}, "two sides"),
        (random_sides(0), (2, 101), {}, "more groups than a side"),
        (random_sides(0), (2, 3), {"method": "bethe"}, "auto or bp"),
    ]:
        with pytest.raises(sbm.GraphError, match=cause):
            sbm.detect(graph, k, **options)


@pytest.mark.parametrize("k", [2, 3, 5])
def test_signs_alone_carry_groups(k):
    truth = np.random.default_rng(k).integers(k, size=2000)
    graph = sample_signs(truth, np.full((k, k), 8 * k / 2000), 0.1 + 0.8 * np.eye(k), seed=k)
    assert sbm.accuracy(truth, sbm.detect(graph).labels) > 0.98


def test_the_papers_methods_say_what_they_did_without():
    signed = sample_signs(np.arange(100) % 2, np.full((2, 2), 0.3), np.eye(2), seed=0)
    directed = DIRECTED["cycle"].sample(300, seed=0)[0]
    for graph, word in (directed, "directions"), (random_sides(0), "sides"), (signed, "negative"):
        assert word in sbm.detect(graph, 2, "bethe").notes[0]
        assert not sbm.detect(graph, 2).notes
