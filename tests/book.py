"""Reads the book's notebooks for the tests: their prose, links, sections and panels."""

import re
from functools import cache
from pathlib import Path
from urllib.parse import unquote

import nbformat

ROOT = Path(__file__).resolve().parents[1]
NOTEBOOKS = sorted([ROOT / "nbs/index.ipynb", *ROOT.glob("nbs/[!._]*/*.ipynb")])
FENCED = re.compile(r"^```.*?^```", re.S | re.M)
HEADING = re.compile(r"^(#+) (.+)$", re.M)
LINK = re.compile(r"\]\((?=[#.]|[\w-]+[./])([\w./-]*)(?:#([^)\s]*))?\)")


@cache
def cells(path):
    return nbformat.read(path, as_version=4).cells


def prose(path):
    if path.suffix == ".md":
        return path.read_text(encoding="utf-8")
    return "\n".join(cell.source for cell in cells(path) if cell.cell_type == "markdown")


def links_in(text, page):
    """The file and the anchor of each relative link in some text of `page`."""
    return [
        ((page.parent / file).resolve() if file else page, unquote(anchor))
        for file, anchor in LINK.findall(text)
    ]


@cache
def sections(path):
    """The cells under each heading, subsections included, by JupyterLab's anchor for it."""
    found, enclosing = {}, []
    for cell in cells(path):
        text = FENCED.sub("", cell.source) if cell.cell_type == "markdown" else ""
        for marks, title in HEADING.findall(text):
            enclosing = [(depth, held) for depth, held in enclosing if depth < len(marks)]
            enclosing.append((len(marks), held := []))
            found.setdefault(re.sub("[`*]", "", title.strip()).replace(" ", "-"), held)
        for _, held in enclosing:
            held.append(cell)
    return found


def is_panel(cell):
    shown = (output.get("data", {}).get("text/plain", "") for output in cell.get("outputs", []))
    return any(text.startswith("Live panel") for text in shown)
