"""Kinds of graph on which a default method goes wrong, at sizes and seeds that vary."""

import os
import re
from pathlib import Path

import networkx as nx
import numpy as np
import pytest

import sbm_nb as sbm
from sbm_nb.bp.messages import propagate
from sbm_nb.experiments.cases import CASES, random_block_model
from sbm_nb.models.scores import match_labels

INPUTS = Path(__file__).parent / "inputs"
symmetric = sbm.BlockModel.symmetric


def shuffled(network, seed=0):
    graph = sbm.as_graph(network)
    place = np.random.default_rng(seed).permutation(graph.n_vertices)
    return sbm.Graph.from_edges(*place[list(graph.edges())], len(place)), np.argsort(place)


def optimum(model, graph, truth):
    return sbm.accuracy(truth, propagate(graph, model).argmax(axis=1))


def unequal(k, snr):
    shares = (2 / 3) ** np.arange(k)
    return sbm.BlockModel(shares / shares.sum(), symmetric(k, 10, snr).affinity)


def labelled(name):
    path = Path(os.environ.get("SBM_NB_LABELLED", "."), f"{name}.npz")
    if not path.exists():
        pytest.skip("set SBM_NB_LABELLED to a folder of labelled graphs")
    stored = np.load(path)
    return sbm.Graph.from_edges(*stored["edges"].T, int(stored["n"]))


@pytest.mark.parametrize("name", CASES)
def test_plain_groups_are_found_with_k_and_without(name):
    scales = {"layers": (0.4, 2), "multipartite": (0.75, 2)}.get(name, (1, 1.3))
    for seed, scale in enumerate(scales, 40):
        graph, truth = CASES[name](seed, scale)
        for k in None, truth.max() + 1:
            result = sbm.detect(graph, k, seed=seed)
            assert sbm.accuracy(truth, result.labels) >= 0.98, result.steps
            assert result.evidence[result.k] == result.score > 0 and result.steps.won.sum() == 1


@pytest.mark.parametrize("name", ["one dense group", "two components", "triangles"])
def test_the_structure_test_sees_them_too(name):
    assert sbm.structure_test(CASES[name](1, 1)[0], draws=119).p_value < 0.01


def test_random_block_models_are_near_their_optimum():
    gaps = []
    for seed in range(500, 510):
        model = random_block_model(seed)
        graph, truth = model.sample(20_000, seed)
        result = sbm.detect(graph, model.k if seed % 2 else None)
        gaps.append(optimum(model, graph, truth) - sbm.accuracy(truth, result.labels))
    assert np.mean(gaps) < 0.03 and np.median(gaps) < 0.01


def test_unequal_groups_with_one_affinity():
    model, gaps = unequal(3, 1.5), []
    for seed in range(3):
        graph, truth = model.sample(20_000, seed)
        found = [sbm.accuracy(truth, sbm.detect(graph, k).labels) for k in (None, 3)]
        gaps.append(optimum(model, graph, truth) - min(found))
    assert np.mean(gaps) < 0.015


def test_giving_k_does_no_harm():
    graph, truth = unequal(12, 0.5).sample(30_000, seed=3)
    given, free = sbm.detect(graph, 12), sbm.detect(graph)
    assert given.score > 0.995 * free.score > 0
    assert sbm.accuracy(truth, given.labels) > sbm.accuracy(truth, free.labels) - 0.01


def test_groups_that_repel_near_the_threshold():
    model, near = symmetric(3, 10, 1.25, assortative=False), 0
    for seed in range(10):
        graph, truth = model.sample(10_000, seed)
        found = min(sbm.accuracy(truth, sbm.detect(graph, k).labels) for k in (None, 3))
        near += found > optimum(model, graph, truth) - 0.03
    assert near >= 9


def test_heavy_tails_mostly_get_the_right_k():
    rng, right = np.random.default_rng(7), 0
    for seed in range(20):
        k = 1 + seed % 2
        model = sbm.BlockModel([1], [[8]]) if k == 1 else symmetric(2, 8, 3)
        right += sbm.detect(model.sample(5000, seed, tail=rng.uniform(2.1, 2.3))[0]).k == k
    assert right >= 18


def test_chin_sly_is_as_confident_as_it_is_accurate_near_the_threshold():
    rng, excess = np.random.default_rng(19), []
    for seed in range(6):
        model = symmetric(2 + seed % 3, rng.uniform(5, 12), rng.uniform(1.3, 1.8))
        graph, truth = model.sample(20_000, seed)
        result = sbm.detect(graph, model.k, method="chin-sly")
        excess.append(result.confidence.mean() - sbm.accuracy(truth, result.labels))
    assert np.mean(np.abs(excess)) < 0.03, excess


def test_no_given_k_scores_clearly_higher_than_the_chosen_one():
    sizes = {"max_degree": 50, "min_community": 20, "max_community": 100}
    network = nx.LFR_benchmark_graph(1000, 2.5, 1.5, 0.5, average_degree=15, seed=3, **sizes)
    graph, _ = shuffled(network)
    chosen = sbm.detect(graph)
    assert chosen.k > 15
    assert max(sbm.detect(graph, k).score for k in range(10, 28, 3)) < 1.03 * chosen.score


def test_a_coarser_level_is_named_beside_the_finer_one():
    result = sbm.detect(labelled("haverford"))
    finest = max(result.evidence, key=result.evidence.get)
    assert result.evidence[result.k] == result.score
    assert finest == result.k or f"{finest} finer groups score higher" in result.summary()


@pytest.mark.parametrize(("size", "degree"), [(500, 30), (1200, 40)])
def test_a_dense_core_inside_a_group_does_no_harm(size, degree):
    graph, truth = symmetric(4, 10, 3).sample(10_000, seed=size)
    core = np.flatnonzero(truth == 0)[:size]
    extra = np.random.default_rng(0).choice(core, (2, size * degree // 2))
    edited = sbm.Graph.from_edges(*np.hstack([graph.edges(), extra]), 10_000)
    for k in None, 4:
        result = sbm.detect(edited, k)
        assert result.k == 4 and sbm.accuracy(truth, result.labels) > 0.935


@pytest.mark.parametrize("name", ["one dense group", "core and periphery", "partners", "reed"])
def test_going_on_from_a_result_loses_nothing(name):
    graph = CASES[name](2, 1)[0] if name in CASES else labelled(name)
    first = sbm.detect(graph)
    again = sbm.detect(graph, start=first)
    assert again.score >= first.score and np.array_equal(again.labels, first.labels)
    if name in CASES:
        renamed = (first.labels + 1) % first.k
        bare = sbm.detect(graph, start=renamed)
        assert bare.score > 0.999 * first.score and np.mean(bare.labels == renamed) > 0.99


@pytest.mark.parametrize("k", [None, 511, 1000])
def test_a_thousand_cliques(k):
    graph, vertex = shuffled(nx.ring_of_cliques(1000, 6))
    result = sbm.detect(graph, k)
    assert result.n_groups == (k or 1000) and result.posterior.shape == (6000, k or 1000)
    assert len(set(zip(vertex // 6, result.labels, strict=True))) == 1000  # no clique is cut
    assert np.allclose(result.posterior.sum(axis=1), 1, atol=1e-4)


def test_thousands_of_groups_are_the_same_on_one_thread_and_two():
    graph, truth = CASES["many small groups"](0, 6)
    runs = []
    for threads in 1, 2:
        with sbm.thread_limit(threads):
            runs.append(sbm.detect(graph))
    assert np.array_equal(runs[0].confidence, runs[1].confidence)
    assert np.array_equal(runs[0].labels, runs[1].labels)
    assert runs[0].k == 3000 and sbm.accuracy(truth, runs[0].labels) > 0.99
    assert sbm.detect(graph, max_k=100).k == 100


def test_equal_groups_have_one_numbering():
    for seed in range(4):
        labels = sbm.detect(nx.ring_of_cliques(4, 8), seed=seed).labels
        assert np.array_equal(labels, np.arange(32) // 8)


def test_a_lone_pair_stays_together_and_the_isolated_are_counted_apart():
    for seed in range(5):
        assert len(set(sbm.detect(INPUTS / "lone_pair.txt", seed=seed).labels[-2:])) == 1
    summary = sbm.detect(nx.disjoint_union(nx.barbell_graph(10, 0), nx.empty_graph(7))).summary()
    assert "Sizes: 10, 10." in summary and "7 isolated vertices" in summary


def test_the_summary_and_the_structure_test_agree_on_stars():
    result = sbm.detect(INPUTS / "hubs.csv")
    assert sbm.structure_test(result.graph).p_value < 0.01 and "No structure" not in str(result)


def blob():
    from sklearn.neighbors import kneighbors_graph

    points = np.random.default_rng(0).normal(size=(1000, 2))
    return sbm.as_graph(kneighbors_graph(points, 15), directed=False)


def test_confidence_forecasts_a_refit_where_triangles_or_geometry_made_the_graph():
    networks = [
        blob(),
        nx.powerlaw_cluster_graph(1500, 4, 0.6, seed=0),
        nx.watts_strogatz_graph(1000, 10, 0.1, seed=0),
        nx.grid_2d_graph(30, 30),
    ]
    confidence, kept = [], []
    for network in networks:
        graph, _ = shuffled(network)
        result = sbm.detect(graph)
        assert "triangles or geometry" in result.summary()
        ends = np.array(graph.edges())
        ends = ends[:, np.random.default_rng(1).random(graph.n_edges) > 0.05]
        refit = sbm.detect(sbm.Graph.from_edges(*ends, graph.n_vertices), seed=1)
        kept.append(match_labels(result.labels, refit.labels) == result.labels)
        confidence.append(result.confidence)
    confidence, kept = np.concatenate(confidence), np.concatenate(kept)
    assert abs(confidence.mean() - kept.mean()) < 0.08 and kept[confidence > 0.95].mean() > 0.85


def test_three_blobs_are_a_level():
    result = sbm.detect(INPUTS / "three_blobs.txt")
    assert 3 in result.levels
    assert result.k == 3 or re.search(r"Coarser levels[^\n]*\b3\b", result.summary())
