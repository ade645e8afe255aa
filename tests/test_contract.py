"""What every entry of the method table promises, on ordinary and on awkward graphs."""

import networkx as nx
import numpy as np
import pytest

import sbm_nb as sbm
from sbm_nb.trees.transition import EXAMPLES

every_method = pytest.mark.parametrize("method", sbm.METHODS)
HALVES = np.arange(20) // 10
UNEQUAL = sbm.BlockModel([0.2, 0.5, 0.3], 8 + np.diag([330, 130, 220]))
AWKWARD = {
    "no edges": nx.empty_graph(5),
    "one vertex": nx.empty_graph(1),
    "one edge": nx.path_graph(2),
    "one edge among lone vertices": nx.disjoint_union(nx.path_graph(2), nx.empty_graph(300)),
    "star": nx.star_graph(9),
    "large star": nx.star_graph(400),
    "cycle": nx.cycle_graph(12),
    "long path": nx.path_graph(300),
    "clique": nx.complete_graph(8),
    "matching": nx.Graph([(2 * i, 2 * i + 1) for i in range(150)]),
    "bipartite": nx.complete_bipartite_graph(3, 250),
}


def check_shape(result, n):
    labels, k = result.labels, result.k
    assert labels.shape == (n,) and labels.dtype.kind == "i"
    assert 0 <= labels.min() <= labels.max() < k == result.model.k
    assert result.n_groups == len(set(labels)) and np.all(np.diff(result.sizes) <= 0)
    assert np.isfinite(result.model.affinity).all() and np.isfinite(result.model.snr)
    assert len(result.to_frame()) == n and "nan" not in result.summary()
    assert (result.posterior is not None) == sbm.METHODS[result.method].has_posterior
    if result.posterior is not None:
        assert result.posterior.shape == (n, k) and result.posterior.min() >= 0
        assert np.allclose(result.posterior.sum(axis=1), 1)
        assert np.array_equal(result.posterior.argmax(axis=1), labels)
        assert np.array_equal(result.confidence, result.posterior.max(axis=1))


@pytest.fixture(scope="module")
def easy():
    return UNEQUAL.sample(600, seed=11)


@every_method
@pytest.mark.parametrize("k", [3, None])
def test_finds_clear_groups_and_sorts_them_by_size(method, k, easy):
    graph, truth = easy
    before = graph.adjacency.copy()
    result = sbm.detect(graph, k, method)
    check_shape(result, 600)
    assert result.k == 3 and sbm.accuracy(truth, result.labels) > 0.95
    assert np.allclose(result.model.prior, [0.5, 0.3, 0.2], atol=0.06)
    assert np.allclose(result.model.affinity.diagonal(), [138, 228, 338], rtol=0.15)
    assert (graph.adjacency != before).nnz == 0


@every_method
def test_with_a_model_a_label_is_its_row(method, easy):
    graph, truth = easy
    result = sbm.detect(graph, method=method, model=UNEQUAL)
    assert result.model == UNEQUAL and np.mean(result.labels == truth) > 0.95


@every_method
def test_known_labels_are_kept_and_name_their_groups(method, easy):
    graph, truth = easy
    names = np.array(["small", "large", "middle"])
    known = {vertex: names[truth[vertex]] for vertex in range(30)}
    known[30] = names[truth[30] - 1]  # the user's word stands, even against the edges
    result = sbm.detect(graph, 3, method, known=known)
    assert result.group_names == ["large", "middle", "small"]
    assert all(result.group_names[result.labels[vertex]] == known[vertex] for vertex in known)


@every_method
def test_seed_decides_and_the_scale_of_weights_does_not(method, easy):
    tails, heads = easy[0].edges()
    weights = np.random.default_rng(0).lognormal(size=len(tails))
    runs = [
        sbm.detect(sbm.Graph.from_edges(tails, heads, 600, scale * weights), 3, method, seed=5)
        for scale in (1, 1, 2.0**-60)
    ]
    assert all(np.array_equal(run.labels, runs[0].labels) for run in runs)


@every_method
def test_relabelling_keeps_a_clear_partition(method, easy):
    graph, order = easy[0], np.random.default_rng(1).permutation(600)
    shuffled = sbm.detect(graph.adjacency[order][:, order], 3, method).labels
    assert sbm.accuracy(sbm.detect(graph, 3, method).labels[order], shuffled) > 0.95


@pytest.mark.parametrize("method", [name for name in sbm.METHODS if name != "svd2"])
def test_two_triangles(method):
    # svd2 learns from one half of the vertices, and three cannot show two groups.
    assert sbm.accuracy(HALVES[7:13], sbm.detect(nx.barbell_graph(3, 0), 2, method).labels) == 1


def reason_to_refuse(graph, k, method):
    """The only requests that may be turned away, with the words that must say why."""
    if k in (None, 1):
        return None
    if k > len(graph):
        return "between 1 and the number of vertices"
    if not graph.edges:
        return "no edges"
    if method == "svd2" and k > len(graph) // 2:
        return "splits the .* vertices in two"
    return None


def check_answer_or_refusal(graph, k, method):
    if reason := reason_to_refuse(graph, k, method):
        with pytest.raises(sbm.GraphError, match=reason):
            sbm.detect(graph, k, method)
    else:
        check_shape(sbm.detect(graph, k, method), len(graph))


@every_method
@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_awkward_graphs_give_finite_output_or_a_plain_refusal(method):
    for graph in AWKWARD.values():
        for k in None, 1, 2, 3:
            check_answer_or_refusal(graph, k, method)


@every_method
@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_no_small_random_graph_breaks_a_method(method):
    rng = np.random.default_rng(0)
    for seed in range(100):
        graph = nx.gnp_random_graph(20, rng.random() ** 2, seed)
        if seed % 3 == 0:
            nx.set_edge_attributes(graph, {e: rng.lognormal(0, 3) for e in graph.edges}, "weight")
        check_answer_or_refusal(graph, [None, 2, 3, 4, 20][seed % 5], method)


@pytest.mark.parametrize("name", ["asymmetric", "disassortative"])
def test_one_thread_and_two_agree(name):
    graph, _ = EXAMPLES[name].sample(40_000, seed=1)
    runs = []
    for threads in 1, 2:
        with sbm.thread_limit(threads):
            runs.append(sbm.detect(graph).posterior)
    assert np.array_equal(*runs)
