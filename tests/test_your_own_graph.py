"""The page "Your own graph", followed on a reader's file."""

from pathlib import Path

import nbformat
import networkx as nx
import pandas as pd
import pytest

PAGE = Path(__file__).parent.parent / "nbs/0_start/02_your_own_graph.ipynb"


@pytest.mark.parametrize(
    "name, network",
    [
        ("communities.csv", nx.barbell_graph(10, 0)),
        ("out/novel.csv", nx.relabel_nodes(nx.gnm_random_graph(30, 120, seed=0), "v{}".format)),
    ],
)
def test_the_file_survives_and_the_results_stay(tmp_path, monkeypatch, capsys, name, network):
    monkeypatch.chdir(tmp_path)
    own = Path(name)
    own.parent.mkdir(exist_ok=True)
    nx.to_pandas_edgelist(network).to_csv(own, index=False)
    before = own.read_bytes()
    cells = nbformat.read(PAGE, as_version=4).cells
    code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
    assert code.count("path = example") == 1
    exec(code.replace("path = example", f"path = {name!r}"), {})
    saved = Path("out", f"{own.stem}_communities.csv")
    assert own.read_bytes() == before and str(saved) in capsys.readouterr().out
    assert set(pd.read_csv(saved).vertex) == set(network)
