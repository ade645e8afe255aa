"""Downloads, against a server on this machine, and the public files where a copy is at hand."""

import functools
import hashlib
import http.server
import json
import os
import threading
from pathlib import Path

import numpy as np
import pytest

from sbm_nb.checks import GraphError
from sbm_nb.io import datasets
from sbm_nb.io.read import read_graph

FOLDER = Path(os.environ.get("SBM_NB_DATA") or "absent")
MANIFEST = FOLDER.parent / "manifest.json"
LISTED = json.loads(MANIFEST.read_text()) if FOLDER.is_dir() and MANIFEST.is_file() else []
needs_manifest = pytest.mark.skipif(
    not LISTED, reason="SBM_NB_DATA names no folder of public files with a manifest.json beside it"
)
SERVED = {"edges.csv": b"id_1,id_2\n0,1\n1,2\n", "target.csv": b"id,target\n2,7\n0,3\n1,3\n"}


@pytest.fixture
def server(tmp_path, monkeypatch):
    """Serves a tiny graph in place of lastfm_asia, with an empty cache."""
    root, requests = tmp_path / "served", []
    for name, content in SERVED.items():
        repository, commit, remote, _ = datasets._FILES[f"lastfm_asia/{name}"]
        path = root / repository / commit / remote
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
        pinned = repository, commit, remote, hashlib.sha256(content).hexdigest()
        monkeypatch.setitem(datasets._FILES, f"lastfm_asia/{name}", pinned)

    class Handler(http.server.SimpleHTTPRequestHandler):
        def log_message(self, *_):
            requests.append(self.path)

    with http.server.HTTPServer(
        ("127.0.0.1", 0), functools.partial(Handler, directory=root)
    ) as httpd:
        threading.Thread(target=httpd.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setattr(datasets, "_HOST", f"http://127.0.0.1:{httpd.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("SBM_NB_DATA", str(tmp_path / "cache"))
        httpd.requests, httpd.files = requests, path.parent
        yield httpd
        httpd.shutdown()


def test_downloads_once(server):
    for _ in range(2):
        graph, truth = datasets.load_dataset("lastfm_asia")
        assert (graph.n_edges, truth.tolist(), len(server.requests)) == (2, [0, 0, 1], 2)


def test_wrong_bytes_are_not_kept(server):
    (server.files / "edges.csv").write_text("0,1\n")
    with pytest.raises(GraphError, match="does not match its hash"):
        datasets.load_dataset("lastfm_asia")
    assert not [path for path in datasets._data_folder().rglob("*") if path.is_file()]


def test_an_edited_file_is_reported_and_left(server):
    path = datasets.fetch("lastfm_asia/edges.csv")
    path.write_text("my own edges")
    with pytest.raises(GraphError, match="delete it"):
        datasets.load_dataset("lastfm_asia")
    assert path.read_text() == "my own edges"


def test_failed_download_says_where_to_put_the_file(server):
    with pytest.raises(GraphError, match="downloading is off"):
        datasets.load_dataset("polblogs", download=False)
    assert not server.requests
    with pytest.raises(GraphError, match="save that file as .*polblogs.gml"):
        datasets.load_dataset("polblogs")


def test_unknown_name_lists_the_known():
    with pytest.raises(GraphError, match="karate, dolphins"):
        datasets.load_dataset("karat")


@needs_manifest
def test_every_public_file_reads_without_options():
    for entry in LISTED:
        if entry["holds"] == "graph":
            graph = read_graph(FOLDER / entry["file"])
            assert (graph.n_vertices, graph.n_edges) == (entry["vertices"], entry["edges"]), entry


@needs_manifest
def test_pins_agree_with_the_manifest():
    pins = {e["file"]: (e["repo"], e["commit"], e["path"], e["sha256"]) for e in LISTED}
    assert datasets._FILES.items() <= pins.items()


@pytest.mark.parametrize(
    "name, n, k",
    [
        ("dolphins", 62, 2),
        ("polbooks", 105, 3),
        ("football", 115, 12),
        ("adjnoun", 112, 2),
        ("polblogs", 1490, 2),
        ("email_eu_core", 1005, 42),
        ("lastfm_asia", 7624, 18),
        ("pubmed", 19717, 3),
    ],
)
def test_classes_belong_to_their_vertices(name, n, k):
    if not (datasets._data_folder() / name).is_dir():
        pytest.skip(f"{name} is not in the cache that SBM_NB_DATA names")
    graph, truth = datasets.load_dataset(name, download=False)
    assert truth.shape == (graph.n_vertices,) == (n,) and set(truth) == set(range(k))
    tails, heads = graph.edges()
    chance = ((np.bincount(truth) / n) ** 2).sum()
    assert abs((truth[tails] == truth[heads]).mean() - chance) > 0.15
