"""The default method on the inputs that trouble other tools."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import networkx as nx
import numpy as np
import pytest

import sbm_nb as sbm
from sbm_nb.models.adversaries import add_hubs, plant_cliques
from sbm_nb.trees.transition import EXAMPLES, scale_contrast

HALVES = np.arange(20) // 10


def barbell_and(other):
    return nx.disjoint_union(nx.barbell_graph(10, 0), other)


def test_a_lone_vertex_is_at_the_prior():
    result = sbm.detect(barbell_and(nx.empty_graph(1)), 2)
    assert sbm.accuracy(HALVES, result.labels[:20]) == 1
    assert np.allclose(result.posterior[20], 0.5, atol=0.05)


def test_a_separate_edge_does_not_take_a_group():
    assert sbm.accuracy(HALVES, sbm.detect(barbell_and(nx.path_graph(2)), 2).labels[:20]) == 1


def test_spare_groups_are_reported_as_unused():
    result = sbm.detect(nx.barbell_graph(10, 0), 5)
    assert (result.k, result.n_groups) == (5, 2) and "2 groups in use, of 5" in result.summary()


def test_a_group_of_one_vertex_has_finite_estimates():
    result = sbm.detect(nx.barbell_graph(10, 0), 3, known={0: "alone", 1: "left", 19: "right"})
    assert result.sizes.tolist() == [10, 9, 1] and np.isfinite(result.model.affinity).all()


def test_a_fit_cut_short_says_so():
    graph, _ = sbm.BlockModel.symmetric(4, 8, 2).sample(2000, seed=0)
    result = sbm.detect(graph, 4, max_sweeps=2)
    assert not result.converged and "Not converged" in result.summary()
    assert sbm.detect(graph, 4).converged


@pytest.mark.parametrize("tail", [None, 2.5, 2.2])
def test_random_graphs_have_one_group(tail):
    noise = sbm.BlockModel([1], [[8]])
    assert sum(sbm.detect(noise.sample(500, seed, tail=tail)[0]).k > 1 for seed in range(20)) <= 1


@pytest.mark.parametrize("tail", [None, 2.2])
def test_groups_forced_on_noise_are_disowned(tail):
    for seed in range(4):
        result = sbm.detect(sbm.BlockModel([1], [[6]]).sample(4000, seed, tail=tail)[0], 2)
        assert result.confidence.max() < 0.55 and "No structure" in result.summary()


@pytest.mark.parametrize("count, degree", [(1, 4500), (1, 1500), (5, 2500), (50, 500), (100, 150)])
def test_hubs_with_random_neighbours_hide_nothing(count, degree):
    sample = sbm.BlockModel.symmetric(4, 10, 3).sample(5000, seed=21)
    attack = add_hubs(*sample, count, degree, seed=21)
    for k in None, 4:
        result = sbm.detect(attack.graph, k)
        assert result.k == 4 and sbm.accuracy(attack.truth, result.labels) > 0.9
    assert sbm.mutual_information(attack.truth, sbm.detect(attack.graph, 6).labels) > 0.6


def test_hubs_of_a_heavy_tail_get_no_group_of_their_own():
    model = sbm.BlockModel.symmetric(2, 6, 2.5)
    chosen = [sbm.detect(model.sample(20_000, seed, tail=2.3)[0]).k for seed in range(20, 25)]
    assert chosen == [2] * 5


@pytest.mark.parametrize("items", [1, 20])
def test_a_few_items_and_their_buyers_are_two_groups(items):
    rng = np.random.default_rng(0)
    ends = np.arange(6000) % 2000, 2000 + rng.integers(items, size=6000)
    labels = sbm.detect(sbm.Graph.from_edges(*ends, 2000 + items)).labels
    assert np.array_equal(labels, np.arange(2000 + items) >= 2000)


def test_a_vertex_joined_to_all_changes_nothing():
    club = nx.Graph(nx.karate_club_graph().edges)
    alone = sbm.detect(club).labels
    club.add_edges_from(("coach", member) for member in range(34))
    result = sbm.detect(club)
    assert sbm.accuracy(alone, result.labels[:34]) == 1 and result.confidence[34] < 0.6


def test_a_group_below_the_threshold_does_not_inflate_confidence():
    model = scale_contrast(EXAMPLES["asymmetric"], 1.5)
    runs = []
    for seed in range(50, 53):
        graph, truth = model.sample(100_000, seed)
        result = sbm.detect(graph, 3)
        runs.append((sbm.accuracy(truth, result.labels), result.confidence.mean()))
    right, confidence = np.transpose(runs)  # about one graph in four shows no trace of that group
    assert np.median(right) > 0.6 and abs(np.median(confidence - right)) < 0.04


def test_karate():
    graph, truth = sbm.load_dataset("karate")
    for seed in range(10):
        labels = sbm.detect(graph, seed=seed).labels
        assert labels[0] != labels[33] and sbm.accuracy(truth, labels) >= 32 / 34


def test_a_bipartite_graph_with_no_declared_sides_splits_into_them():
    graph = nx.davis_southern_women_graph()
    sides = [graph.nodes[vertex]["bipartite"] for vertex in graph]
    assert sbm.accuracy(sides, sbm.detect(sbm.as_graph(graph, bipartite=False), 2).labels) == 1


def test_a_nearly_complete_graph():
    model = sbm.BlockModel([0.6, 0.4], 400 * (0.8 + 0.15 * np.eye(2)))
    graph, truth = model.sample(400, seed=0)
    assert np.mean(sbm.detect(graph, model=model).labels == truth) > 0.99
    assert np.allclose(sbm.detect(graph).model.affinity, model.affinity, rtol=0.02)


def test_a_clique_is_a_group_when_there_is_nothing_else():
    graph, truth = sbm.BlockModel([1], [[8]]).sample(1000, seed=0)
    attack = plant_cliques(graph, truth, 1, 60, seed=0)
    assert np.mean(sbm.detect(attack.graph, 2).labels[attack.targets] == 1) == 1


def test_calls_from_several_threads_agree():
    graph, _ = sbm.BlockModel.symmetric(4, 8, 2).sample(30_000, seed=0)
    with ThreadPoolExecutor(4) as pool:
        runs = list(pool.map(lambda _: sbm.detect(graph, 4).labels, range(4)))
    assert all(np.array_equal(labels, sbm.detect(graph, 4).labels) for labels in runs)


FORKING = """
import hashlib, multiprocessing, sbm_nb as sbm

def digest(_):
    graph, _ = sbm.BlockModel.symmetric(4, 8, 2).sample(30_000, seed=0)
    return hashlib.sha256(sbm.detect(graph).labels).hexdigest()

first = digest(0)
with multiprocessing.get_context("fork").Pool(2) as pool:
    print(first, *pool.map(digest, range(2)))
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="this system cannot fork")
def test_forked_children_and_other_processes_agree():
    digests = []
    for number in "12":
        names = "PYTHONHASHSEED", "NUMBA_NUM_THREADS", "OPENBLAS_NUM_THREADS"
        environment = os.environ | dict.fromkeys(names, number)
        command = [sys.executable, "-c", FORKING]
        digests += subprocess.check_output(command, env=environment, timeout=300).split()
    assert len(digests) == 6 and len(set(digests)) == 1


def test_the_repeats_of_a_random_multigraph_make_no_groups():
    for seed in range(5):
        degrees = 2 * (1.5 + 1.5 * np.random.default_rng(seed).pareto(1.5, 5000)).astype(int)
        graph = sbm.as_graph(nx.configuration_model(degrees.clip(max=2000), seed=seed))
        assert graph.weighted and sbm.detect(graph).k == 1
