"""The checks that `make docs` runs on the site find what they are for, and links translate."""

import importlib
import shutil

import pytest
from book import ROOT


@pytest.fixture
def script(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "scripts/site")
    return importlib.import_module


def test_a_link_to_a_section_and_its_heading_get_one_anchor(script):
    text = "## Chin and Sly's `ball`\n[up\nthere](#Chin-and-Sly's-ball) [out](https://a.org/b#Top)"
    assert script("pages").prose(text, {"ball": "elsewhere"}, set()) == (
        "## Chin and Sly's `ball` {#s-chin-and-sly-s-ball}\n"
        "[up\nthere](#s-chin-and-sly-s-ball) [out](https://a.org/b#Top)"
    )


def test_broken_links_and_formulas_are_found(script, tmp_path):
    page = '<h1 id="a">$x^2$</h1><a href="#a"></a><a href="#b"></a><a href="gone.html"></a>'
    (tmp_path / "index.html").write_text(page)
    assert script("check").faults(tmp_path) == [
        "index.html: formula not rendered: $x^2$",
        "index.html: no such anchor: #b",
        "index.html: broken link: gone.html",
    ]


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium on PATH")
def test_wide_pages_errors_and_other_hosts_are_found(script, tmp_path):
    with script("browse").served(tmp_path) as other:
        for name, page in {
            "fine": "<main>Words.</main>",
            "remote": f'<script src="{other}a.js"></script>',
            "throws": "<script>throw Error('no')</script>",
            "wide": '<body style="margin: 0"><div style="width: 500px">Words.</div>',
        }.items():
            (tmp_path / f"{name}.html").write_text(page)
        assert script("browse").browser_faults(tmp_path) == [
            f"remote.html: asks another host for {other}a.js",
            "throws.html: throws no",
            "wide.html: is 500 px wide on a screen of 390",
        ]
