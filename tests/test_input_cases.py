"""Files and objects from other tools, with what they declare: sides, directions, signs, names."""

import gzip
import io
import json
import re
import signal
import sqlite3
import subprocess
import sys
import textwrap
from contextlib import closing
from pathlib import Path

import networkx as nx
import numpy as np
import openpyxl
import pandas as pd
import pytest
from scipy import sparse

import sbm_nb as sbm
from sbm_nb import GraphError, as_graph, cli, read_graph
from sbm_nb.io.labels import align_partition, read_partition

INPUTS = Path(__file__).parent / "inputs"
COUNTS = {  # vertices, edges, and the size of the first side
    "two_mode.net": (22, 60, 12),
    "links.net": (3, 3, None),
    "no_count.net": (3, 3, None),
    "pajek_2mode.net": (5, 4, 2),
    "ratings.csv": (22, 60, 12),
    "incidence.csv": (22, 60, 12),
    "groupby_karate.parquet": (34, 78, None),
    "labelled_ends.csv": (20, 91, None),
    "targets.sif": (33, 30, None),
    "barbell.sif": (20, 91, None),
    "proteins.tsv": (20, 91, None),
    "node_link.json": (3, 3, None),
    "gephi_space.csv": (3, 3, None),
    "some_weights.txt": (6, 7, None),
    "nbsp.csv": (6, 8, None),
    "dated.txt": (20, 91, None),
    "dyn.gexf": (3, 2, None),
}


def counts(graph):
    first = None if graph.sides is None else np.count_nonzero(graph.sides == 0)
    return graph.n_vertices, graph.n_edges, first


def text(content, **options):
    return read_graph(io.StringIO(content), **options)


def says(graph, pattern):
    return re.search(pattern, "\n".join(graph.notes))


@pytest.mark.parametrize("name", COUNTS)
def test_counts_with_no_options(name):
    assert counts(read_graph(INPUTS / name)) == COUNTS[name]


@pytest.mark.parametrize(
    "name, cause",
    [
        ("layers.net", r"line 5 .*\*Intra"),
        ("pajek.clu", "partition"),
        ("karate.lgl", "LGL"),
        ("tgf.tgf", "TGF"),
        ("nx_multiline_adjlist.adjlist", "multiline"),
        ("commented.dot", "DOT"),
    ],
)
def test_what_is_not_read_is_refused_by_name(name, cause):
    with pytest.raises(GraphError, match=cause):
        read_graph(INPUTS / name)
    if not name.endswith("adjlist"):  # also without its suffix
        with pytest.raises(GraphError, match=cause):
            text((INPUTS / name).read_text())


def test_weights():
    def weights(name):
        return sorted(sparse.triu(read_graph(INPUTS / name).adjacency).data)

    assert weights("some_weights.txt") == [0.5] + [1] * 6
    assert weights("undirected_repeats.csv") == [1, 5]
    assert weights("edge_weight.graphml") == [5, 9]
    assert weights("dyn.gexf") == [9, 10]
    assert read_graph(INPUTS / "weights_attribute.graphml").weighted
    dated = read_graph(INPUTS / "dated.txt")
    assert not dated.weighted and says(dated, "column 3 as dates")
    assert text("1 2\n2 3\n" * 200 + "3 4 0.5\n").adjacency[2, 3] == 0.5


@pytest.mark.parametrize("name, size", [("signed.csv", 8), ("correlations.csv", 9)])
def test_signs_are_kept_and_no_method_takes_enemies_for_friends(name, size):
    graph = read_graph(INPUTS / name)
    side = np.array([int(str(name).lstrip("r")) >= size for name in graph.names])
    tails, heads = graph.edges()
    assert graph.arcs is None and graph.n_vertices == 2 * size
    assert np.array_equal(graph.adjacency[tails, heads] > 0, side[tails] == side[heads])
    for method in set(sbm.METHODS) - {"svd2"}:  # which learns from half of the vertices
        assert sbm.accuracy(side, sbm.detect(graph, 2, method)) == 1, method
    assert "negative" in sbm.detect(graph, 2, "bethe").summary()
    assert sbm.structure_test(graph, 19).p_value <= 0.1
    assert sbm.solve_sdp(graph, 2).cost == pytest.approx(0, abs=0.05)


def test_a_contact_log_is_weighted():
    graph = read_graph(INPUTS / "contacts.csv")
    log = pd.read_csv(INPUTS / "contacts.csv")
    assert graph.adjacency.sum() == 2 * len(log)
    assert not read_graph(INPUTS / "contacts.csv", weight=False).weighted
    swapped = log.rename(columns={"source": "target", "target": "source"})
    assert (as_graph(pd.concat([log[::2], swapped[1::2]])).adjacency != graph.adjacency).nnz == 0
    assert sbm.accuracy([int(name[1:]) // 8 for name in graph.names], sbm.detect(graph)) == 1


@pytest.mark.parametrize("suffix", ["gml", "graphml", "gexf", "edgelist", "json", "csv", None])
def test_numbers_that_are_not_used_are_named(tmp_path, suffix):
    source = network = nx.Graph([(1, 2, {"km": 3.5, "age": 1}), (2, 3, {"km": 7.0, "age": 2})])
    if suffix:
        source = tmp_path / f"graph.{suffix}"
        if suffix == "json":
            source.write_text(json.dumps(nx.node_link_data(network, edges="edges")))
        elif suffix == "csv":
            nx.to_pandas_edgelist(network).to_csv(source, index=False)
        else:
            getattr(nx, f"write_{suffix}")(network, source)
    graph = as_graph(source)
    assert not graph.weighted and says(graph, "km") and says(graph, "age")
    assert as_graph(source, weight="km").adjacency.max() == 7


@pytest.mark.parametrize(
    "header, n",
    [
        *(("source,target", 3), ("node1,node2", 3), ("user_a,user_b", 3), ("person,friend", 3)),
        *(("caller_id,callee_id", 3), ("userId,movieId", 5), ("Item ID,Customer ID", 5)),
    ],
)
def test_headings_say_whether_there_are_two_sides(header, n):
    content = header + "\n1,1\n1,2\n2,3\n"
    graph = text(content)
    assert graph.n_vertices == n and (graph.sides is None) == (n == 3)
    assert bool(says(graph, "bipartite=True")) == (header == "person,friend")
    assert counts(text(content, bipartite=True)) == (5, 3, 2)
    assert counts(text(content, bipartite=False)) == (3, 2, None)


def test_two_sides_however_they_are_held():
    frame = pd.read_csv(INPUTS / "incidence.csv", index_col=0)
    ratings = pd.read_csv(INPUTS / "ratings.csv")
    pivot = ratings.pivot(index="userId", columns="movieId", values="rating")
    for data in [
        *(frame, 2.5 * frame, frame.astype(bool), frame.rename_axis("bee") * 3, pivot, ratings),
        *(frame.to_numpy(), frame.to_numpy().tolist(), sparse.csr_array(frame * 3)),
        *(pd.crosstab(ratings.userId, ratings.movieId), frame.reset_index(drop=True)),
        *(ratings.groupby(["userId", "movieId"]).size(), pd.read_csv(INPUTS / "incidence.csv")),
    ]:
        graph = as_graph(data)
        assert counts(graph) == (22, 60, 12) and not graph.sides[:12].any(), data
    assert as_graph(frame).names.tolist() == [*frame.index, *frame.columns]
    for options in (
        {"index_label": "bee"},
        {"sep": ";"},
        {"sep": "\t"},
        {"header": False, "index": False},
    ):
        assert counts(text(frame.to_csv(**options))) == (22, 60, 12)
    assert counts(text(frame.replace(0, "").to_csv())) == (22, 60, 12)
    assert counts(as_graph(frame.iloc[:10].to_numpy() * 2, bipartite=True)) == (20, 50, 10)
    davis = nx.davis_southern_women_graph()
    assert counts(as_graph(davis)) == counts(as_graph(nx.Graph(davis.edges), bipartite=True))
    assert as_graph(davis, bipartite=False).sides is None


def test_the_ends_may_be_the_index():
    frame = pd.read_parquet(INPUTS / "groupby_karate.parquet")
    for data in frame, frame.rename_axis(["kuka", "kenet"]), frame.calls, frame.reset_index(1):
        assert counts(as_graph(data)) == (34, 78, None)
    assert as_graph(frame, weight="minutes").adjacency.sum() == 2 * frame.minutes.sum()


def test_directions_are_kept_where_they_are_declared():
    cycle = np.roll(np.eye(5), 1, axis=1)
    network = nx.from_numpy_array(cycle, create_using=nx.DiGraph)
    rows = "".join(f"{u},{v}\n" for u, v in network.edges)
    for data in [
        *(network, cycle, sparse.coo_array(cycle), nx.to_pandas_adjacency(network)),
        text(rows, directed=True),
        text("% asym unweighted\n" + rows),
        text("Source,Target,Type\n" + rows.replace("\n", ",Directed\n")),
        text("\n".join(nx.generate_pajek(network))),
        text("\n".join(nx.generate_adjlist(network)), format="adjlist", directed=True),
        as_graph(list(network.edges), directed=True),
    ]:
        assert np.array_equal(as_graph(data).arcs.toarray(), cycle)
        assert np.array_equal(as_graph(data).adjacency.toarray(), cycle + cycle.T)
        assert as_graph(data, directed=False).arcs is None
    rounded = np.corrcoef(np.random.default_rng(0).random((9, 20))) * (1 + 1e-15 * np.tri(9))
    for data in text(rows), np.triu(cycle), cycle + cycle.T, rounded:
        assert as_graph(data).arcs is None
    mixed = text("Source,Target,Type\na,b,Directed\nb,c,Undirected\n")
    assert mixed.arcs.toarray().tolist() == [[0, 1, 0], [0, 0, 1], [0, 1, 0]]


def test_gephi_graphml_is_named_by_label():
    assert read_graph(INPUTS / "gephi.graphml").names.tolist() == ["Ann", "Bob"]


def test_a_cell_that_was_not_observed():
    with pytest.raises(GraphError, match=r"\(v0, v15\).*put 0.*weight=False"):
        read_graph(INPUTS / "unobserved.csv")
    mended = text((INPUTS / "unobserved.csv").read_text().replace("NA", "0"))
    assert counts(mended) == counts(read_graph(INPUTS / "unobserved.csv", weight=False))
    assert counts(mended) == (20, 91, None)


@pytest.mark.parametrize(
    "content, advice, expected",
    [
        ("a pp b\nb pp c\n", {"source": 0, "target": 2}, (3, 2, None)),
        ("a b c d\nb c\n", {"format": "adjlist"}, (4, 4, None)),
        ("a,b\nb,c\nc,a,d,e\n", {"format": "adjlist"}, (5, 5, None)),
        ("bee,x,y,z\na,2,0,1\nb,0,3,1\n", {"bipartite": True}, (5, 4, 2)),
        ("2 0 1 5 0\n0 3 1 0 0\n", {"bipartite": True}, (7, 5, 2)),
        (",a,b,c\na,0,1,2\nb,3,0,1\n", {"bipartite": False}, (3, 3, None)),
        (",a,b,c\na,0,1,2\nb,3,0,1\n", {"bipartite": True}, (5, 4, 2)),
        ("a:b\nb:c\n", {"separator": ":"}, (3, 2, None)),
        ("kuka,kenet\nann,bo\n", {"header": True}, (2, 1, None)),
        ("kuka,kenet\nann,bo\n", {"header": False}, (4, 2, None)),
        ("a;b;20\nb;c;1.500\n", {"weight": False}, (3, 2, None)),
        ("a,b,1\nb,c,inf\n", {"weight": False}, (3, 2, None)),
    ],
)
def test_the_advice_of_a_refusal_works(content, advice, expected):
    key, value = next(iter(advice.items()))
    with pytest.raises(GraphError, match=f"{key}={value if isinstance(value, bool) else ''}"):
        text(content)
    assert counts(text(content, **advice)) == expected


def test_an_array_of_edges_is_not_taken_for_two_sides():
    edges = np.array(nx.karate_club_graph().edges)
    for array in edges, edges.T:
        with pytest.raises(GraphError, match="DataFrame.*bipartite=True"):
            as_graph(array)
    assert counts(as_graph(pd.DataFrame(edges))) == (34, 78, None)
    assert as_graph(edges, bipartite=True).n_vertices == 80


def test_a_table_of_vertices(tmp_path):
    edges, people = tmp_path / "edges.csv", tmp_path / "people.csv"
    edges.write_text("Source,Target,Type\n1,2,Directed\n3,2,Directed\n")
    people.write_text("Label;Id;Age\nCy;3;41,5\nDee;4;\nAnn;1;30\n")
    for vertices in people, pd.read_csv(people, sep=";", decimal=",", index_col="Id"):
        graph = read_graph(edges, vertices=vertices)
        assert graph.names.tolist() == [3, 4, 1, 2] and graph.arcs.nonzero()[0].tolist() == [0, 2]
        assert graph.attributes["Age"].tolist() == [41.5, None, 30, None]
        assert says(graph, "adds 1") and says(graph, "lacks 1")
    assert as_graph(1 - np.eye(3), vertices=list("cab")).names.tolist() == list("cab")
    films = pd.DataFrame({"movieId": [99, 1], "title": ["Unseen", "First"]})
    rated = read_graph(INPUTS / "ratings.csv", vertices=films)
    assert counts(rated) == (23, 60, 12) and rated.names[0] == "movieId 99"
    for bad, cause in ([1, 1], "again"), (["x"], "names no vertex"), (edges, "lists edges"):
        with pytest.raises(GraphError, match=cause):
            read_graph(edges, vertices=bad)


def test_anndata(tmp_path):
    anndata = pytest.importorskip("anndata")
    obs = pd.DataFrame({"tissue": pd.Categorical(["gut", None] * 10)}, [f"c{i}" for i in range(20)])
    cells, neighbours = anndata.AnnData(np.ones((20, 3)), obs), nx.barbell_graph(10, 0)
    with pytest.raises(GraphError, match="scanpy.pp.neighbors"):
        as_graph(cells)
    cells.obsp["connectivities"] = sparse.csr_matrix(nx.to_numpy_array(neighbours, dtype="f4"))
    graph = as_graph(cells)
    assert counts(graph) == (20, 91, None) and graph.names.tolist() == list(obs.index)
    assert graph.attributes["tissue"].tolist() == ["gut", None] * 10
    assert sbm.accuracy(np.arange(20) // 10, sbm.detect(cells, 2)) == 1
    cells.write_h5ad(tmp_path / "cells.h5ad")
    with pytest.raises(GraphError, match="read_h5ad"):
        read_graph(tmp_path / "cells.h5ad")
    assert counts(as_graph(anndata.read_h5ad(tmp_path / "cells.h5ad"))) == (20, 91, None)


def test_files_of_partitions():
    staff = read_partition(INPUTS / "group_first.csv")
    assert staff.names == ["Ann", "Bob", "Cat"]
    assert staff.labels.tolist() == ["Sales", "Sales", "Research"]
    assert read_partition(INPUTS / "pajek.clu").labels.tolist() == [1, 1, 2, 2]
    infomap = read_partition(io.StringIO("# v2.8\n# node_id module flow\n2 1 0.5\n1 2 0.5\n"))
    assert (infomap.names, infomap.labels.tolist()) == ([2, 1], [1, 2])


def test_every_shape_of_partition_goes_by_name(tmp_path):
    graph = read_graph(INPUTS / "score_edges.csv", vertices=INPUTS / "score_truth.csv")
    truth = pd.read_csv(INPUTS / "score_truth.csv", index_col="vertex").group
    result, shuffled = (
        sbm.detect(INPUTS / "score_edges.csv", 2),
        truth.sample(frac=1, random_state=0),
    )
    found = result.to_frame().set_index("vertex").community
    assert list(found.index) != list(truth.index)
    result.save(tmp_path / "found.csv")
    result.save(tmp_path / "found.gexf")
    cli.main(["detect", str(INPUTS / "score_edges.csv"), "-qo", str(tmp_path / "found.json")])
    for shape in [
        *(shuffled, shuffled.to_dict(), shuffled.to_frame(), shuffled.reset_index(), found),
        *([set(part.index) for _, part in truth.groupby(truth)], result, result.to_frame()),
        *tmp_path.iterdir(),
    ]:
        assert sbm.accuracy(truth, shape) == sbm.accuracy(shape, result) == 1
        assert sbm.mutual_information(shape, found) == pytest.approx(1)
        assert sbm.accuracy(truth.to_numpy(), align_partition(shape, graph)[0]) == 1
        assert sbm.accuracy("group", sbm.detect(graph, start=shape)) == 1
    assert sorted(sbm.detect(graph, known="group").group_names) == sorted(set(truth))
    board = sbm.explore(result.graph, shuffled)
    scores = [label.get_text() for label in board.draw(**board.values).axes[3].texts]
    assert "accuracy: 1.000" in scores
    with pytest.raises(GraphError, match="pass a Result itself"):
        sbm.accuracy(truth, result.labels)
    with pytest.raises(GraphError, match="neither a file nor an attribute .*group"):
        sbm.detect(graph, known="year")
    assert sbm.accuracy(["a", "a", "b", "b", None], [1, 1, 0, 0, 0]) == 1


@pytest.mark.parametrize("name", ["from_igraph.graphml", "small_weight.gml"])
def test_our_files_open_in_networkx_and_igraph(tmp_path, name):
    igraph, graph = pytest.importorskip("igraph"), read_graph(INPUTS / name)
    output, edges = tmp_path / name, tmp_path / "graph.edgelist"
    assert cli.main(["detect", str(INPUTS / name), "-qo", str(output)]) == 0
    network = getattr(nx, f"read_{output.suffix[1:]}")(output)
    assert len(network.edges) == igraph.read(str(output)).ecount() == graph.n_edges
    sbm.Graph.from_edges(*graph.edges(), graph.n_vertices).save(edges)
    assert len(nx.read_edgelist(edges).edges) == igraph.read(str(edges)).ecount() == graph.n_edges
    graph.save(edges)
    assert nx.read_weighted_edgelist(edges).size() if graph.weighted else nx.read_edgelist(edges)
    assert igraph.Graph.Read_Ncol(str(edges)).ecount() == graph.n_edges


def test_awkward_attributes_are_kept_or_refused_before_the_work(tmp_path, monkeypatch, capsys):
    columns = {"Modularity Class": [1, 2], "start": [3.5, 4], "end": ["x", "y"], "pid": [7, 8]}
    graph = as_graph([(1, 2)], vertices=pd.DataFrame({"id": [1, 2], **columns}))
    for path in tmp_path / "in.gexf", tmp_path / "in.graphml":
        graph.save(path)
        assert {key: list(x) for key, x in read_graph(path).attributes.items()} == columns
    monkeypatch.setattr("sbm_nb.detection.detect.detect", None)
    assert cli.main(["detect", str(path), "-o", str(tmp_path / "out.gml")]) == 2
    assert "'Modularity Class'; use .graphml" in capsys.readouterr().err


def test_a_suffix_is_kept_or_refused(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in "x.json.gz", "x.TSV", "x.csv.XZ":
        assert cli.main(["detect", str(INPUTS / "barbell.sif"), "-qo", name]) == 0
    assert json.loads(gzip.decompress(Path("x.json.gz").read_bytes()))["n_edges"] == 91
    assert Path("x.TSV").read_text().startswith("vertex\tcommunity")
    assert len(pd.read_csv("x.csv.XZ", compression="xz")) == 20
    for name in "x.net", "x.mtx", "x.html", "x.csv.zip", "x.parquet.gz":
        assert cli.main(["detect", str(INPUTS / "barbell.sif"), "-qo", name]) == 2
        with pytest.raises(GraphError, match="cannot write"):
            as_graph([(1, 2)]).save(name)
    assert len(list(tmp_path.iterdir())) == 3


def test_a_tilde_is_the_home_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    model = sbm.BlockModel.symmetric(2, 8, 3)
    model.save("~/m.json")
    assert sbm.BlockModel.load("~/m.json") == model
    (tmp_path / "g.csv").write_text("1,2\n")
    assert cli.main(["detect", "~/g.csv", "-o", str(tmp_path / "g.csv")]) == 2
    assert (tmp_path / "g.csv").read_text() == "1,2\n"


def test_sigterm_leaves_no_draft(tmp_path):
    script = """
        import signal
        from sbm_nb.io.write import written_whole
        with written_whole("out.csv") as draft:
            draft.write_text("half")
            signal.raise_signal(signal.SIGTERM)
    """
    (tmp_path / "out.csv").write_text("old")
    done = subprocess.run([sys.executable, "-c", textwrap.dedent(script)], cwd=tmp_path)
    assert done.returncode == -signal.SIGTERM
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@pytest.mark.skipif(sys.platform != "linux", reason="reads its peak memory from /proc")
def test_small_files_cannot_ask_for_gigabytes(tmp_path):
    book = openpyxl.Workbook()
    for row in ("source", "target"), (1, 2), (2, 3):
        book.active.append(row)
    book.active["XFD1048576"] = "stray"
    book.save(tmp_path / "stray.xlsx")
    (tmp_path / "many.net").write_text('*Vertices 49000000\n1 "a"\n*Edges\n1 2\n')
    (tmp_path / "same.txt.gz").write_bytes(gzip.compress(b"1 2\n" * 2_500_000) * 25)
    (tmp_path / "blanks.txt").write_text("graph" + " " * 100_000)
    script = """
        import pathlib, sbm_nb as sbm
        for path in sorted(pathlib.Path().iterdir()):
            try:
                sbm.read_graph(path)
            except sbm.GraphError as error:
                print(error)
        print(pathlib.Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])
    """
    command = [sys.executable, "-c", textwrap.dedent(script)]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    *refusals, kibibytes = done.stdout.splitlines()
    causes = ["one cell", "limit", "limit", "1048576"]
    assert all(cause in line for cause, line in zip(causes, refusals, strict=True))
    assert int(kibibytes) < 1e6


def test_a_huge_seed_or_damage_loses_no_sweep(tmp_path):
    path, model = tmp_path / "grid.sweep", sbm.BlockModel.symmetric(2, 8, 4)
    options = {"n": 100, "path": path, "n_jobs": 1, "progress": False}
    sbm.sweep(model, "bethe", seeds=2, **options)
    with pytest.raises(GraphError, match="below 2"):
        sbm.sweep(model, "bethe", seeds=[2**64], **options)
    assert sbm.read_sweep(path).seed.tolist() == [0, 1]
    with closing(sqlite3.connect(path)) as file, file:  # as the first release could leave it
        change = "UPDATE trials SET settings = replace(settings, ?, ?)"
        file.execute(change, ('"seed": 1', f'"seed": {2**64}'))
    assert sbm.read_sweep(path).seed.tolist() == [0, 2**64]
    path.write_bytes(path.read_bytes()[:4096] + b"\xff" * 8192)
    for call in sbm.read_sweep, lambda _: sbm.sweep(model, "bethe", **options):
        with pytest.raises(GraphError, match="cannot use"):
            call(path)


def test_what_cannot_be_computed_is_refused_first(capsys, monkeypatch):
    with pytest.raises(GraphError, match="scale them down"):
        sbm.solve_sdp(1e308 * nx.to_numpy_array(nx.barbell_graph(10, 0)), 2)
    monkeypatch.setattr(np.linalg, "eigvalsh", None)  # which takes a quarter of a minute here
    assert cli.main(["threshold", "-k", "5000", "--degree", "8", "--snr", "2"]) == 2
    assert "fewer samples or groups" in capsys.readouterr().err


@pytest.mark.parametrize("foot", ["Total,91,3", "```"])
def test_no_table_gains_a_vertex_at_its_foot(foot):
    for content in ",x,y\na,1,2\nb,0,1\n", "id,x,y\na,1,2\nb,0,1\n", "1,2,1\n2,3,2\n":
        with pytest.raises(GraphError, match=r"line \d holds a total or a closing mark"):
            text(content + foot)
    with pytest.raises(GraphError, match="line 4 holds a total"):
        as_graph([("a", "b")], vertices=io.StringIO("id,x,y\na,1,2\nb,0,1\n" + foot))


def test_look_alikes_are_pointed_out():
    assert says(text("from,to\nO'Neil,bo\nO\u2019neil,cy\n"), "look alike")
    with pytest.raises(GraphError, match="'red' and 'Red.' look alike"):
        read_partition(io.StringIO("vertex,group\na,red\nb,Red.\n"))


def test_what_holds_no_ends_is_not_taken_for_them():
    jobs = text("person,company,from,to\nann,x,2001-01-01,2005-01-01\nbo,x,2001-01-01,2003-01-01\n")
    assert counts(jobs) == (3, 2, 2)
    for content in "name,age\nann,30\nbo,40\n", "x,y,z\n0.1,0.2,0.3\n0.5,0.1,0.9\n":
        with pytest.raises(GraphError, match="cannot tell which two"):
            text(content)
    with pytest.raises(GraphError, match="line 2 has the weight '-'"):
        text("from,to,sign\na,b,-\nb,c,+\n")
    assert says(text("from,to,amount\na,b,$5\nb,c,$7\n"), "ignored column amount")


def test_small_correlation_tables():
    frame = pd.DataFrame(np.random.default_rng(0).random((30, 3))).corr()
    named = frame.set_axis(list("abc")).set_axis(list("abc"), axis=1)
    hollow = named.mask(np.eye(3, dtype=bool))
    for data in frame, named, named.stack(), hollow, text(hollow.to_csv(na_rep="NA")):
        assert np.allclose(as_graph(data).adjacency.toarray(), frame - np.eye(3))
    from_r = text(named.to_csv(sep=" ", index_label=False))
    assert np.allclose(from_r.adjacency.toarray(), frame - np.eye(3))


def test_a_large_sample_has_its_edges_and_dense_methods_refuse_it():
    graph = sbm.BlockModel.symmetric(2, 3, 2).sample(200_000, seed=0)[0]
    assert graph.n_edges == pytest.approx(300_000, rel=0.01)
    with pytest.raises(GraphError, match="GB of memory.*factor"):
        sbm.solve_sdp(graph.adjacency[:50_000, :50_000], 2, "cvxpy")
