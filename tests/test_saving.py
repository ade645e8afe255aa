"""A saved result opens as it was, whatever its kind."""

import json
from dataclasses import fields, is_dataclass
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
from scipy.sparse import issparse

import sbm_nb as sbm
from sbm_nb.cli import main

RELEASED = Path(__file__).parent / "released" / "detect.json"
CLIQUES = nx.ring_of_cliques(4, 6)
KINDS = {
    "named and weighted": lambda: sbm.detect(nx.les_miserables_graph()),
    "known": lambda: sbm.detect(nx.karate_club_graph(), known={0: "Hi", 33: ("Officer", 1)}),
    "tuples": lambda: sbm.detect(nx.grid_2d_graph(6, 6)),
    "directed": lambda: sbm.detect(nx.gnp_random_graph(40, 0.2, 0, directed=True), 2),
    "two sides": lambda: sbm.detect(nx.davis_southern_women_graph()),
    "sparse": lambda: sbm.detect(nx.ring_of_cliques(60, 6)),
    "labels alone": lambda: sbm.detect(CLIQUES, method="multilevel"),
    "model": lambda: sbm.detect(CLIQUES, model=sbm.BlockModel.symmetric(4, 5, 4)),
    "no edges": lambda: sbm.detect(nx.empty_graph(3)),
    "released": lambda: sbm.load_result(RELEASED),
}


def same(one, other):
    if type(one) is not type(other):
        return False
    if is_dataclass(one):
        return all(same(getattr(one, f.name), getattr(other, f.name)) for f in fields(one))
    if issparse(one):
        return same(one.toarray(), other.toarray())
    if isinstance(one, np.ndarray):
        return one.dtype == other.dtype and np.array_equal(one, other)
    if isinstance(one, dict):
        return same(list(one.items()), list(other.items()))
    if isinstance(one, list | tuple):
        return len(one) == len(other) and all(map(same, one, other))
    return one == other


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_of_result_comes_back_exactly(kind, tmp_path):
    result, path = KINDS[kind](), tmp_path / "x.sbm"
    result.save(path)
    again = sbm.load_result(path)
    assert same(result, again) and again.summary() == result.summary()
    assert again.model == result.model and sbm.accuracy(path, result) == 1


@pytest.mark.parametrize("suffix", ["sbm", "csv", "tsv", "json", "graphml", "gexf", "gml"])
def test_what_the_command_writes_opens_and_serves_as_a_start(suffix, tmp_path):
    source, path = tmp_path / "in.csv", tmp_path / f"out.{suffix}"
    sbm.write_graph(sbm.as_graph(nx.les_miserables_graph()), source)
    assert main(["detect", str(source), "-q", "-o", str(path)]) == 0
    result, loaded = sbm.detect(source), sbm.load_result(path)
    assert loaded.graph.names.tolist() == result.graph.names.tolist()
    assert loaded.labels.tolist() == result.labels.tolist() and "Sizes" in loaded.summary()
    assert np.allclose(loaded.confidence, result.confidence, atol=1e-6)
    assert sbm.accuracy(result, sbm.detect(source, start=loaded)) > 0.8
    assert main(["score", str(path), str(path)]) == 0
    path.write_bytes(path.read_bytes()[:12])
    with pytest.raises(sbm.GraphError, match=path.name):
        sbm.load_result(path)


def test_the_released_json_opens_whole():
    stored, result = json.loads(RELEASED.read_text()), sbm.load_result(RELEASED)
    assert result.to_frame().to_dict("list") == {
        key: stored[key] for key in ("vertex", "community", "confidence")
    }
    assert result.score == stored["log_evidence"] and result.model.snr == stored["snr"]
