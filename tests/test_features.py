"""Features and known labels, as a user gives them."""

import sys
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy.sparse import csr_array

import sbm_nb as sbm
from sbm_nb.cli import main
from sbm_nb.models.features import sample_features

KINDS = {"reals": (3, 10), "counts": (1, 200), "categories": (1.5, 8)}  # clear signal, columns
RANDOM = sbm.BlockModel([1], [[6]])


@pytest.fixture(scope="module")
def planted():
    return sbm.BlockModel.symmetric(3, 8, 1.8).sample(1200, seed=11)


def noises(n, seed):
    rng, nobody = np.random.default_rng(seed), np.zeros(n, int)
    yield from (sample_features(nobody, kind, 0, KINDS[kind][1], seed) for kind in KINDS)
    yield from (rng.lognormal(size=(n, 3)), rng.random(n), rng.random((n, 100)) < 0.1)


def test_noise_changes_nothing(planted):
    plain = sbm.detect(planted[0], 3)
    for noise in noises(1200, 12):
        result = sbm.detect(planted[0], 3, features=noise)
        assert np.array_equal(result.labels, plain.labels) and "left out" in result.notes[-1]


@pytest.mark.parametrize("tail", [None, 2.5])
def test_noise_makes_no_groups(tail):
    graph = RANDOM.sample(600, 13, tail=tail)[0]
    assert [sbm.detect(graph, features=noise).k for noise in noises(600, 14)] == [1] * 6


@pytest.mark.parametrize("kind", KINDS)
def test_features_alone_find_the_groups(kind):
    graph, truth = RANDOM.sample(900, 15)[0], np.random.default_rng(16).integers(3, size=900)
    result = sbm.detect(graph, features=sample_features(truth, kind, *KINDS[kind], seed=17))
    assert result.k == 3 and sbm.accuracy(truth, result.labels) > 0.88
    assert result.score == result.evidence[3] > 0


def test_one_column_with_a_valley_is_enough():
    truth, rng = np.arange(600) % 2, np.random.default_rng(18)
    result = sbm.detect(RANDOM.sample(600, 18)[0], features=5 * truth + rng.normal(size=600))
    assert sbm.accuracy(truth, result.labels) > 0.97


def test_groups_of_another_kind_fill_room_and_overrule_nothing(planted):
    graph, truth = planted
    other = np.random.default_rng(19).integers(2, size=1200)
    x = sample_features(other, "reals", 5, seed=19)
    assert np.array_equal(sbm.detect(graph, 3, features=x).labels, sbm.detect(graph, 3).labels)
    assert sbm.accuracy(2 * truth + other, sbm.detect(graph, 6, features=x).labels) > 0.75


def test_features_add_to_edges_labels_and_a_model(planted):
    graph, truth = planted
    x, plain = sample_features(truth, "reals", 1.5, seed=20), sbm.detect(graph, 3)
    known = {vertex: "abc"[truth[vertex]] for vertex in range(60)}
    for given in {}, {"known": known}, {"start": plain}, {"model": plain.model}:
        result = sbm.detect(graph, 3, features=x, **given)
        right = sbm.accuracy(truth, result.labels)
        assert right > sbm.accuracy(truth, plain.labels) + 0.04 and result.score > plain.score
        assert abs(result.confidence.mean() - right) < 0.04


def test_every_form_gives_the_same_and_names_the_markers(planted, tmp_path):
    (graph, truth), rng = planted, np.random.default_rng(21)
    names = [f"v{i}" for i in range(1200)]
    dorm = np.array(["east", "west", "north", None])[np.where(rng.random(1200) < 0.4, 3, truth)]
    age = np.where(rng.random(1200) < 0.2, np.nan, (truth + rng.normal(size=1200)).round(3))
    table = pd.DataFrame({"dorm": dorm, "age": age}, pd.Index(names, name="vertex"))
    graph = sbm.as_graph(sbm.Graph.from_edges(*graph.edges(), 1200, names=names), vertices=table)
    table.to_csv(tmp_path / "people.csv")
    result = sbm.detect(graph, 3, features=["dorm", "age"])
    for form in table.iloc[::-1], table.reset_index(), table.to_numpy(), tmp_path / "people.csv":
        assert sbm.accuracy(result, sbm.detect(graph, 3, features=form)) > 0.995
    first = result.markers.groupby("group").feature.first()
    assert set(first) == {"dorm=east", "dorm=west", "dorm=north"} and "dorm=east" in str(result)
    assert np.array_equal(
        sbm.BlockModelClustering(3).fit_predict(graph, features=table), result.labels
    )
    result.save(tmp_path / "study.sbm")
    assert sbm.load_result(tmp_path / "study.sbm").markers.equals(result.markers)
    graph_file, out = str(tmp_path / "graph.graphml"), str(tmp_path / "out.csv")
    sbm.write_graph(graph, graph_file)
    for given in "dorm,age", str(tmp_path / "people.csv"):
        assert main(["detect", graph_file, "-k3", "-q", "--features", given, "-o", out]) == 0
        assert sbm.accuracy(result, out) > 0.995


def test_sparse_and_dense_counts_agree(planted):
    words = sample_features(planted[1], "counts", 0.5, 100, seed=22)
    sparse, dense = (sbm.detect(planted[0], 3, features=x) for x in (words, words.toarray()))
    assert np.allclose(sparse.posterior, dense.posterior, atol=1e-3)


@pytest.mark.parametrize(
    ("features", "cause"),
    [
        (np.ones((33, 2)), "33 rows"),
        (csr_array((35, 50)), "35 rows"),
        (["club", "age"], "'age' is not an attribute"),
        (pd.DataFrame({"x": [1, 2]}, ["ann", 3]), "'ann', which is not in the graph"),
        (pd.DataFrame({"x": [1, 2]}, [3, 3]), "twice"),
        (np.r_[np.ones(33), -np.inf], "infinite at 33"),
        (csr_array(np.full((34, 30), np.inf)), "infinite"),
        (np.ones((34, 0)), "no columns"),
        (7, "must be a matrix"),
    ],
)
def test_bad_features_are_refused_before_any_work(features, cause, monkeypatch):
    monkeypatch.setattr(sys.modules[sbm.detect.__module__], "_run", None)
    with pytest.raises(sbm.GraphError, match=cause):
        sbm.detect(nx.karate_club_graph(), features=features)


def test_blank_features_and_other_methods_leave_a_note():
    club = nx.karate_club_graph()
    for blank in np.ones((34, 3)), np.full(34, np.nan), csr_array((34, 40)), list(map(str, club)):
        assert "left out" in sbm.detect(club, 2, features=blank).notes[-1]
    assert "features were not used" in sbm.detect(club, 2, "bethe", features="club").notes[-1]


def test_known_labels_spread_where_the_edges_prefer_another_cut():
    graph = nx.random_geometric_graph(900, 0.07, seed=23)
    truth = np.array([int(3 * graph.nodes[i]["pos"][0]) for i in graph])
    result = sbm.detect(graph, known=np.where(np.arange(900) < 90, truth, -1))
    assert result.k == 3 and np.mean(np.array(result.group_names)[result.labels] == truth) > 0.85


def test_a_group_that_nobody_named_stays():
    graph, truth = nx.connected_caveman_graph(4, 12), np.arange(48) // 12
    for k in 4, None:
        assert sbm.accuracy(truth, sbm.detect(graph, k, known={3: "a", 15: "b"}).labels) == 1


@pytest.mark.parametrize(("name", "floor"), [("cora", 0.72), ("dblp", 0.77)])
def test_public_graphs(name, floor, monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[1] / "benchmarks")
    from features import attributed_graph, label_spreading, named_right, revealed

    graph, truth, words = attributed_graph(name, 24) or pytest.skip("SBM_NB_ATTRIBUTED lacks it")
    k, known = int(truth.max()) + 1, revealed(truth, 24)
    assert sbm.accuracy(truth, sbm.detect(graph, k, features=words).labels) > floor
    assert named_right(sbm.detect(graph, k, known=known, features=words), truth, known) > 0.78
    draws = [revealed(truth, seed) for seed in (24, 25, 26)]
    spread = [named_right(sbm.detect(graph, k, known=each), truth, each) for each in draws]
    peer = [label_spreading(graph, truth, each) for each in draws]
    assert np.mean(spread) > np.mean(peer, axis=0).max()
