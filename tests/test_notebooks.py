"""Every notebook runs from top to bottom."""

import re

import nbformat
import pytest
from book import NOTEBOOKS, ROOT, cells, is_panel, links_in, prose, sections
from nbclient import NotebookClient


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


def test_links_lead_to_a_file_and_land_on_a_section():
    pages = [*NOTEBOOKS, *ROOT.glob("*.md")]
    links = [(page, *link) for page in pages for link in links_in(prose(page), page)]
    assert (ROOT / "README.md", ROOT / "CONTRIBUTING.md", "") in links
    assert not [(page.name, str(target)) for page, target, _ in links if not target.exists()]
    to_sections = [link for link in links if link[2] and link[1].suffix == ".ipynb"]
    assert ROOT / "nbs/0_start/08_glossary.ipynb" in {page for page, _, _ in to_sections}
    assert not [
        f"{page.name}: {target.name}#{anchor}"
        for page, target, anchor in to_sections
        if anchor not in sections(target)
    ]


def test_each_panel_is_stored_with_a_figure_and_never_as_a_widget():
    panels = 0
    for path in NOTEBOOKS:
        has_figure = False
        for cell in cells(path):
            shown = {kind for output in cell.get("outputs", []) for kind in output.get("data", {})}
            assert not any("widget" in kind for kind in shown), f"run `make outputs` on {path}"
            has_figure |= "image/png" in shown
            if is_panel(cell):
                assert has_figure, f"a panel in {path.name} has no figure"
                panels += 1
    assert panels


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_notebook_runs(path):
    notebook = nbformat.read(path, as_version=4)
    assert "widgets" not in notebook.metadata
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert not any("Warning" in output.get("text", "") for output in outputs)
    resources = {"metadata": {"path": path.parent}}
    NotebookClient(notebook, timeout=600, store_widget_state=False, resources=resources).execute()
