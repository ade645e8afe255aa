"""The pages that map each paper to the code stay true as notebooks change."""

import re

import pytest
from book import ROOT, cells, is_panel, links_in, prose, sections

PAGES = ["04_mukherjee_zhang", "05_makarychev", "06_chin_sly"]
# Besides the rows that name an algorithm by number, these must have a panel.
ALGORITHMS = {
    "04_mukherjee_zhang": "power_iterations svd1 svd2 centered_svd peel partition_sum "
    "dominant_eigenpairs bethe_partition",
    "05_makarychev": "cvxpy_gram fit_factor certify greedy_balls first_algorithm second_algorithm "
    "boost edge_divergence lower_bound_adversary",
    "06_chin_sly": "algorithm_one ball_posterior majority_estimate iterated_estimate "
    "root_posteriors sphere_comparison chin_sly_posterior",
}


@pytest.fixture(params=PAGES)
def page(request):
    return ROOT / f"nbs/0_start/{request.param}.ipynb"


def rows(page):
    found = [row for row in prose(page).splitlines() if row.startswith("|") and ".ipynb" in row]
    assert found
    return found


def test_each_row_links_to_a_section(page):
    assert not [row for row in rows(page) if not any(anchor for _, anchor in links_in(row, page))]


def test_each_row_names_what_its_notebook_holds(page):
    for row in rows(page):
        held = "\n".join(cell.source for file, _ in links_in(row, page) for cell in cells(file))
        for name in re.findall(r"`[\w.]*?(\w+)`", row):
            assert re.search(rf"\b{name}\b", held), f"{name} is not where this says: {row}"


def test_each_algorithm_links_to_a_section_with_a_panel(page):
    with_panel = [row for row in rows(page) if "[panel](" in row]
    for link in re.findall(r"\[panel\]\([^)]*\)", "\n".join(with_panel)):
        [(file, anchor)] = links_in(link, page)
        assert any(map(is_panel, sections(file)[anchor])), f"there is no panel at {link}"
    numbered = [row for row in rows(page) if re.match(r"\| (Recovery )?Algorithm", row)]
    assert numbered and not [row for row in numbered if row not in with_panel]
    shown = "\n".join(with_panel)
    assert not [name for name in ALGORITHMS[page.stem].split() if f"`{name}`" not in shown]
