"""What a result offers after the partition: levels, links, samples and its model."""

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import sbm_nb as sbm
from sbm_nb.cli import main
from sbm_nb.models.sampling import sample_edges


def nested(shape, degrees, seed):
    """Groups of 80 within groups; `degrees` has the edges of a vertex at each remove."""
    widths = [1, *np.cumprod(shape[::-1])]
    groups = np.arange(widths[-1])
    shared = [groups[:, None] // width == groups // width for width in widths]
    chances = np.select(shared, np.divide(degrees, 80 * np.diff(widths, prepend=0)))
    truth = np.random.default_rng(seed).permutation(np.repeat(groups, 80))
    return sample_edges(truth, chances, seed), truth


@pytest.mark.parametrize(
    ("shape", "degrees"),
    [((4, 3), (16, 5, 2)), ((2, 2, 3), (18, 7, 3, 1)), ((7,), (14, 5)), ((50,), (14, 4))],
)
def test_the_levels_are_the_planted_ones(shape, degrees):
    graph, truth = nested(shape, degrees, seed=7)
    result = sbm.detect(graph)
    assert result.levels == np.cumprod(shape).tolist()
    for k in result.levels:
        level = result.cut(k)
        assert sbm.accuracy(truth // (result.k // k), level) >= 0.99
        assert level.posterior.shape == (len(truth), k) and level.confidence.mean() > 0.98
        assert level.model.k == k and level.evidence[k] == level.score <= result.score


def test_the_command_adds_a_column_for_each_level(tmp_path):
    source, path = tmp_path / "in.csv", tmp_path / "out.csv"
    graph, truth = nested((2, 3), (16, 5, 1), seed=1)
    sbm.write_graph(graph, source)
    assert main(["detect", str(source), "-q", "--levels", "-o", str(path)]) == 0
    table = pd.read_csv(path)
    assert list(table) == ["vertex", "community", "confidence", "level_2"]
    assert sbm.accuracy(truth[table.vertex] // 3, table.level_2.to_numpy()) == 1


def test_a_better_partition_scores_higher_on_the_scale_of_detect():
    graph, truth = sbm.BlockModel.symmetric(3, 8, 3).sample(1500, seed=0)
    spoilt = [np.where(np.arange(1500) < n, np.arange(1500) % 3, truth) for n in (0, 300, 1500)]
    results = [sbm.evaluate(graph, labels) for labels in spoilt]
    assert results[0].score > results[1].score > 0 > results[2].score
    assert results[0].score == pytest.approx(sbm.detect(graph).score, rel=0.05)
    assert np.array_equal(results[1].labels, spoilt[1])


def test_groups_are_compared_by_name():
    result = sbm.detect(nx.relabel_nodes(nx.barbell_graph(6, 0), str))
    table = result.compare({"11": "right", "7": "right", "0": "left", "stranger": "left"})
    assert table.to_dict("list") == {"left": [1, 0], "right": [0, 2]}
    assert table.attrs["accuracy"] == 1


@pytest.mark.parametrize("tail", [None, 2.8])
def test_probabilities_add_up_to_the_edges_in_each_range(tail):
    graph, _ = sbm.BlockModel.symmetric(3, 20, 5).sample(600, seed=3, tail=tail)
    u, v = np.triu_indices(600, 1)
    chances, joined = sbm.detect(graph).edge_probability(u, v), graph.adjacency[u, v]
    for rows in np.array_split(np.argsort(chances), 5):
        assert joined[rows].sum() == pytest.approx(chances[rows].sum(), rel=0.15)


def test_samples_keep_the_degrees_and_the_edges_between_groups():
    graph, _ = sbm.BlockModel.symmetric(3, 30, 12).sample(600, seed=0, tail=2.5)
    result = sbm.detect(graph)
    drawn = result.sample(seed=1)
    assert np.corrcoef(graph.degrees, drawn.degrees)[0, 1] > 0.99
    assert sbm.evaluate(drawn, result).modularity == pytest.approx(result.modularity, abs=0.01)


@pytest.mark.parametrize("k", [[], ["-k", "3"]])
def test_a_saved_model_gives_the_fit_again_and_no_false_promise(k, tmp_path, capsys):
    source, model, first, second = (
        str(tmp_path / x) for x in ("g.csv", "m.json", "1.csv", "2.csv")
    )
    sbm.write_graph(sbm.as_graph(nx.les_miserables_graph()), source)
    assert main(["detect", source, "-q", *k, "--save-model", model, "-o", first]) == 0
    assert main(["detect", source, "-q", "--model", model, "-o", second]) == 0
    pd.testing.assert_frame_equal(pd.read_csv(first), pd.read_csv(second), atol=1e-4)
    assert main(["threshold", "--model", model]) == 0
    printed = capsys.readouterr().out
    assert "graph unlike model" in printed and "optimal" not in printed


def test_triangles_alone_forbid_an_optimum():
    halves = nx.disjoint_union(*(nx.watts_strogatz_graph(300, 8, 0.4, seed) for seed in (0, 1)))
    result = sbm.evaluate(halves, np.arange(600) // 300)
    assert not result.check(5).fits["triangles"]
    with pytest.raises(sbm.GraphError, match="more triangles"):
        sbm.optimal_accuracy(result.model)
