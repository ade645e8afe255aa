"""Every notebook runs from top to bottom."""

import re
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

ROOT = Path(__file__).parent.parent
NOTEBOOKS = sorted([ROOT / "nbs/index.ipynb", *ROOT.glob("nbs/[!._]*/*.ipynb")])


def prose(path):
    if path.suffix == ".md":
        return path.read_text(encoding="utf-8")
    cells = nbformat.read(path, as_version=4).cells
    return "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")


def test_no_notebook_is_left_out():
    found = {path for path in ROOT.glob("nbs/**/*.ipynb") if ".ipynb_checkpoints" not in path.parts}
    assert found == set(NOTEBOOKS)


def test_each_module_comes_from_one_notebook():
    exported = [
        name
        for path in NOTEBOOKS
        for name in re.findall(r"#\| default_exp ([\w.]+)", path.read_text(encoding="utf-8"))
    ]
    modules = [
        ".".join(path.relative_to(ROOT / "sbm_nb").with_suffix("").parts)
        for path in ROOT.glob("sbm_nb/**/*.py")
        if path.stat().st_size and path.stem != "_modidx"
    ]
    assert "graphs.graph" in modules and sorted(exported) == sorted(modules)


def test_relative_links_lead_somewhere():
    links = [
        (page, target)
        for page in [*NOTEBOOKS, *ROOT.glob("*.md")]
        for target in re.findall(r"\]\(([\w.-]*[./][\w./-]*)(?:#[^)]*)?\)", prose(page))
    ]
    assert (ROOT / "README.md", "CONTRIBUTING.md") in links
    assert not [(page.name, to) for page, to in links if not (page.parent / to).exists()]


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_notebook_runs(path):
    notebook = nbformat.read(path, as_version=4)
    assert "widgets" not in notebook.metadata
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert not any("Warning" in output.get("text", "") for output in outputs)
    resources = {"metadata": {"path": path.parent}}
    NotebookClient(notebook, timeout=600, store_widget_state=False, resources=resources).execute()
