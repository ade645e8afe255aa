"""The pages that map each paper to the code stay true as notebooks change."""

import re
from functools import cache
from pathlib import Path

import nbformat
import pytest

START = Path(__file__).resolve().parents[1] / "nbs" / "0_start"


@cache
def text(path):
    return "\n".join(cell.source for cell in nbformat.read(path, 4).cells)


@pytest.mark.parametrize("page", ["04_mukherjee_zhang", "05_makarychev", "06_chin_sly"])
def test_each_row_names_what_its_notebook_holds(page):
    rows = [row for row in text(START / f"{page}.ipynb").splitlines() if row.startswith("|")]
    rows = [row for row in rows if ".ipynb" in row]
    assert len(rows) > 40
    for row in rows:
        chapters = "\n".join(text(START / link) for link in re.findall(r"\((\S+\.ipynb)", row))
        for name in re.findall(r"`[\w.]*?(\w+)`", row):
            assert re.search(rf"\b{name}\b", chapters), f"{name} is not where this says: {row}"
