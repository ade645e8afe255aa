"""What release 0.1.0 documented still runs, and what it stored still opens.

`released/` holds the code of its three opening pages, and one file of each stored format.
"""

import json
import shutil
from pathlib import Path

import nbformat
import networkx as nx
import pytest
from nbclient import NotebookClient

import sbm_nb as sbm

RELEASED = Path(__file__).parent / "released"


@pytest.mark.parametrize("page", ["01_tour", "02_your_own_graph", "03_which_method"])
def test_its_opening_pages_run(page, tmp_path):
    notebook = nbformat.read(RELEASED / f"{page}.ipynb", 4)
    resources = {"metadata": {"path": tmp_path}}
    NotebookClient(notebook, timeout=600, store_widget_state=False, resources=resources).execute()


def test_its_model_opens_whole():
    stored = json.loads((RELEASED / "model.json").read_text())
    model = sbm.BlockModel.load(RELEASED / "model.json")
    assert model.prior.tolist() == stored["prior"] and model.affinity.tolist() == stored["affinity"]


def test_its_result_opens_as_a_partition_and_holds_a_model():
    stored = json.loads((RELEASED / "detect.json").read_text())
    graph = nx.relabel_nodes(nx.karate_club_graph(), lambda member: member + 1)
    model = sbm.BlockModel(stored["prior"], stored["affinity"])
    known = RELEASED / "detect.json"
    assert model.snr == pytest.approx(stored["snr"])
    assert sbm.accuracy(stored["community"], sbm.detect(graph, 2, known=known).labels) == 1


def test_its_sweep_opens_whole_and_takes_new_trials(tmp_path):
    path = shutil.copy(RELEASED / "sweep.sqlite", tmp_path)
    old = sbm.read_sweep(path)
    assert old.method.tolist() == ["auto", "auto", "bethe", "bethe"]
    assert old.accuracy.tolist() == [0.876, 0.858, 0.846, 0.846]
    assert old.iloc[0].drop(["tail", "error"]).notna().all()
    sbm.sweep(sbm.BlockModel.symmetric(2, 5, 2), "bethe", 1, 500, path=path, n_jobs=1)
    new = sbm.read_sweep(path)
    assert len(new) == 5 and new[:4].equals(old)
