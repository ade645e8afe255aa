"""Graphs as people really hold and save them: each gives the right graph, or a plain refusal."""

import bz2
import gzip
import io
import itertools
import lzma
import os
import pickle
import struct
import subprocess
import sys
import tarfile
import zipfile

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy import io as scipy_io
from scipy import sparse

from sbm_nb.checks import GraphError
from sbm_nb.io import files, write
from sbm_nb.io.labels import align_partition
from sbm_nb.io.read import as_graph, read_graph

WORDS = ["ash", "birch", "cedar", "elm", "fir", "hazel", "larch", "oak", "pine", "yew"]
WORDS += ["bass", "carp", "cod", "eel", "hake", "ling", "pike", "ray", "sole", "Zoë"]
BARBELL = nx.barbell_graph(10, 0)
NAMED = nx.relabel_nodes(BARBELL, dict(enumerate(WORDS)))
WEIGHTS = dict(zip(NAMED.edges, itertools.cycle([1.5, 2, 0.25]), strict=False))
WEIGHTED = {frozenset(edge): weight for edge, weight in WEIGHTS.items()}
PLAIN = dict.fromkeys(WEIGHTED, 1)


def edges_of(graph):
    names, entries = graph.names.tolist(), graph.adjacency.todok().items()
    return {frozenset((names[u], names[v])): w for (u, v), w in entries}


def table(line, header=""):
    return header + "".join(
        line.format(u=u, v=v, w=w, c=str(w).replace(".", ","), i=i, j=i + 1)
        for i, ((u, v), w) in enumerate(WEIGHTS.items())
    )


@pytest.fixture
def read(tmp_path):
    def read(content, name="graph.csv", **options):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_graph(path, **options)

    return read


PLAIN_TABLES = {
    "no header": table("{u},{v}\n"),
    "header": table("{u},{v}\n", "Source,Target\n"),
    "numbered header": table("{u},{v}\n", "protein1,protein2\n"),
    "noun header": table("{u},{v}\n", "person,friend\n"),
    "pandas' default header": table("{u},{v}\n", "0,1\n"),
    "pandas' index": table("{i},{u},{v}\n", ",source,target\n"),
    "pandas' index and default header": table("{i},{u},{v}\n", ",0,1\n"),
    "R's write.csv": table('"{j}","{u}","{v}"\n', '"","V1","V2"\n'),
    "R's write.table": table('"{j}" "{u}" "{v}"\n', '"from" "to"\n'),
    "commented header": table("{i},{u},{v}\n", "#id,source,target\n"),
    "blanks": table("  {u}   {v} \n"),
    "tabs": table("{u}\t{v}\n"),
    "pipes": table("{u}|{v}\n"),
    "blanks around commas": table("{u} , {v} \n"),
    "comma and tab": table("{u},\t{v}\n"),
    "trailing separators": table("{u},{v},,\n", "Source,Target,,\n"),
    "empty rows": table("{u},{v}\n,\n\n", "\n,\n"),
    "margin": table(",{u},{v}\n", ",,\n,Source,Target\n"),
    "title and header": table("{u},{v}\n", "Trees and fish,\nSaved 3 May, by Ann\nSource,Target\n"),
    "title only": table("{u},{v}\n", "Trees and fish,\n"),
    "title over blanks": table("{u} {v}\n", "Trees and fish of the north\n"),
    "title like an edge": table("{u},{v}\n", "Trees, and fish\n\nname1,name2\n"),
    "Excel's sep line": table("{u};{v}\n", "sep=;\n"),
    "joined files": table("{u},{v}\n", "from,to\n").replace("\ncod,", "\nfrom,to\ncod,", 1),
    "a year is no weight": table("{u},{v},20{i:02}\n", "from,to,year\n"),
    "a time is no weight": table("{u} {v} 10820409{i:02}\n"),
    "a kind of tie": table("{u},{v},friend\n", "from,to,tie\n"),
    "a distance is no weight": table("{u},{v},{w}\n", "from,to,distance\n"),
    "a date is no weight": table("{u},{v},2020-01-31\n"),
    "networkx": table("{u} {v} {{}}\n"),
    "remarks": table("{u} {v} # seen twice\n", "% KONECT\n# SNAP\n"),
    "no last newline": table("{u},{v}\n").strip(),
    "old Mac": table("{u},{v}\r"),
}
WEIGHTED_TABLES = {
    "no header": table("{u},{v},{w}\n"),
    "semicolons": table("{u};{v};{c}\n", "Source;Target;Weight\n"),
    "semicolons and no header": table("{u};{v};{c}\n"),
    "quoted decimal commas": table('{u},{v},"{c}"\n', "Source,Target,Weight\n"),
    "blanks and decimal commas": table("{u} {v} {c}\n"),
    "another order": table("{w},{v},{u}\n", "weight,target,source\n"),
    "Gephi": table("{u},{v},Undirected,{i},,{w}\n", "Source,Target,Type,Id,Label,Weight\n"),
    "networkx": table("{u} {v} {{'kind': 'a, b', 'weight': {w}}}\n"),
    "KONECT": table("{u} {v} {w} 1082040961\n", "% sym posweighted\n"),
    "both directions": table("{u},{v},{w}\n{v},{u},{w}\n"),
    "exponents": table("{u} {v} {w:e}\n"),
    "a title with commas": table(
        "{u};{v};{c}\n", "Trees, fish, and more;;\n;;\nvon;nach;Gewicht\n"
    ),
}


@pytest.mark.parametrize("case", PLAIN_TABLES)
def test_barbell_however_it_was_saved(read, case):
    graph = read(PLAIN_TABLES[case])
    assert graph.n_vertices == 20 and edges_of(graph) == PLAIN


@pytest.mark.parametrize("case", WEIGHTED_TABLES)
def test_weighted_barbell_however_it_was_saved(read, case):
    graph = read(WEIGHTED_TABLES[case])
    assert graph.n_vertices == 20 and edges_of(graph) == WEIGHTED
    assert edges_of(read(WEIGHTED_TABLES[case], weight=False)) == PLAIN


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_byte_order_marks_and_crlf(read, encoding):
    assert edges_of(read(table("{u},{v}\r\n", "Source,Target\r\n").encode(encoding))) == PLAIN


def test_windows_1252_is_named_and_then_read(read):
    content = table("{u},{v}\n").encode("cp1252")
    with pytest.raises(GraphError, match=r"line \d+ is not UTF-8.*Windows-1252"):
        read(content)
    assert edges_of(read(content, encoding="cp1252")) == PLAIN


def zipped(**members):
    with zipfile.ZipFile(stream := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name.replace("_", "."), content)
    return stream.getvalue()


@pytest.mark.parametrize(
    "pack", [gzip.compress, bz2.compress, lzma.compress, lambda x: zipped(a_csv=x, about_txt="Hi")]
)
def test_compressed_under_any_name(read, pack):
    assert edges_of(read(pack(table("{u},{v}\n").encode()), "download")) == PLAIN


def test_workbooks(tmp_path):
    path, edges = tmp_path / "book.xlsx", as_graph(NAMED).to_edge_frame()
    with pd.ExcelWriter(path) as book:
        pd.DataFrame({"Id": WORDS, "Size": 1}).to_excel(book, sheet_name="People", index=False)
        edges.to_excel(book, sheet_name="Data", index=False, startrow=2, startcol=1)
        book.sheets["Data"]["A1"] = "Trees and fish"
    assert edges_of(read_graph(path)) == PLAIN
    with pd.ExcelWriter(path) as book:
        edges.to_excel(book, sheet_name="May", index=False, header=False)
        pd.DataFrame([[1, 2, 0.5], [2, 3, 2]]).to_excel(
            book, sheet_name="June", index=False, header=False
        )
    with pytest.raises(GraphError, match="May, June"):
        read_graph(path)
    assert edges_of(read_graph(path, sheet="May")) == PLAIN
    assert read_graph(path, sheet="June").names.tolist() == [1, 2, 3]


@pytest.mark.parametrize(
    "text, names, n_edges",
    [
        ("# three languages\nC# F#\nF# Go\nGo C#\n", ["C#", "F#", "Go"], 3),
        ("1 7\n7 900000000\n900000000 1\n", [1, 7, 900_000_000], 3),
        ("NA,null\nnull,007\n007,7\n7,New York\n", ["007", "7", "NA", "New York", "null"], 4),
        ("1,2\n2,3\n" * 400 + "3,003\n", ["003", "1", "2", "3"], 3),
        ("1,2\n2,3\n" * 400 + "3,+3\n", ["+3", "1", "2", "3"], 3),
        ("1,2\n2,3\n" * 400 + "3,x\n", ["1", "2", "3", "x"], 3),
        (
            "1,2\n2,3\n" * 400 + "3,18446744073709551615\n",
            ["1", "18446744073709551615", "2", "3"],
            3,
        ),
        ("-7,2\n" * 400 + "2,-007\n", ["-007", "-7", "2"], 2),
        (
            "1234567890123456789,1234567890123456788\n",
            [1234567890123456788, 1234567890123456789],
            1,
        ),
        ("1e+05,99999\n100000,5.0E+00\n", [5, 99_999, 100_000], 2),
        ("Zo\u00eb,Al\nZoe\u0308,Bo\nAl,Bo\n", ["Al", "Bo", "Zo\u00eb"], 3),
        ("a,b;\nc,d\nd,a\n", ["a", "b;", "c", "d"], 3),
        ("1,2\n" * 400 + "2,1e5150000004\n", ["1", "1e5150000004", "2"], 2),
        ("1e5150000004,2\n2,3\n", ["1e5150000004", "2", "3"], 2),
        ("1.0,2\n2.0,3\n", [1, 2, 3], 2),
        ("1.000000000000000000e+00 1.200000000000000000e+01\n", [1, 12], 1),
        ("1.1,1.10\n1.10,2\n", ["1.1", "1.10", "2"], 2),
        ("True,False\nFalse,true\n", ["False", "True", "true"], 2),
        ("#a,#b\n#b,#c\n# a remark\n#c,#a\n", ["#a", "#b", "#c"], 3),
        ("1 2\n#1 3\n2 3\n", [1, 2, 3], 2),
        ('"Doe, J","Roe, A"\n"Roe, A",O\'Neil\n', ["Doe, J", "O'Neil", "Roe, A"], 2),
        ("Doe, J;Roe, A\nRoe, A;Poe, E\n", ["Doe, J", "Poe, E", "Roe, A"], 2),
        ("New York\tSan Diego\nSan Diego\tBoston\n", ["Boston", "New York", "San Diego"], 2),
        ("10 Main St,12 Main St\n12 Main St,Hall\n", ["10 Main St", "12 Main St", "Hall"], 2),
        ("source,target\nsource,a\na,target\n", ["a", "source", "target"], 2),
        ("node1,node2\nnode3,node4\n", ["node1", "node2", "node3", "node4"], 2),
        ("a,b\n", ["a", "b"], 1),
        ("0 1\n2 0\n", [0, 1, 2], 2),
        ("1 2 3\n2 3 1\n3 1 2\n", [1, 2, 3], 3),
        ("1 2\n2\t3\n3 \t 1\n", [1, 2, 3], 3),
        ("node_id\tnode_id\n1\t2\n", [1, 2], 1),
        ("% bip unweighted\n1 1\n1 2\n2 1\n", ["L1", "L2", "R1", "R2"], 3),
    ],
    ids=lambda value: repr(value[-30:]) if isinstance(value, str) else "",
)
def test_ids_are_names(read, text, names, n_edges):
    graph = read(text)
    assert (graph.names.tolist(), graph.n_edges) == (names, n_edges)


NUMBERS = "".join(f"{u},{v}\n" for u, v in BARBELL.edges)


@pytest.mark.parametrize(
    "text, cause",
    [
        ("", "empty"),
        ("# nothing\n", "no rows"),
        ("Source,Target\n", "no rows"),
        ("ash\nbirch\n", "line 1"),
        ("# one\n\nSource,Target\na,b\n\nb,\nb,c\n", "line 6 lacks one end"),
        ("a,b\n,c\nb,c\n", "line 2 lacks one end"),
        ("1 2\n3\n2 3\n", "line 2 lacks one end"),
        ("a\tb\t1\nb\t\t2\na\tc\t1\n", "line 2 lacks one end"),
        ("zed,\n" + table("{u},{v}\n"), "line 1 lacks one end"),
        ("1,2\n" * 999 + "3\n", "line 1000 lacks one end"),
        (NUMBERS + "3,NA\n", "line 92 lacks one end"),
        (NUMBERS + "#DIV/0!,3\n", "line 92 .* damaged"),
        (NUMBERS + "3,1.23457E+11\n", "line 92 .* damaged"),
        (table("{v},{w}\n", "target,weight\n"), "cannot tell which two"),
        (table(",{v},{w}\n", "source,target,weight\n"), "line 2 lacks one end"),
        (table("({u}, {v})\n"), "same way at both ends"),
        (table("{u} {v};\n"), "line 1 has one cell"),
        ("20,20,91\n" + NUMBERS.replace("\n", ",1\n"), "line 1 may be an edge or count"),
        ("".join(f"1,{line},1\n" for line in NUMBERS.split()), "cannot tell which two"),
        ("u,v\na,b\nb,c\n", "header or an edge"),
        (NUMBERS + "Total,91\n", "line 92 .* total"),
        ("20,91\n" + NUMBERS, "line 1 may be an edge or count"),
        ("kuka,kenet\n" + table("{u},{v}\n"), "line 1 .* header or an edge"),
        ("a,b\nb,c\nDoe, J,c\na,c\n", "line 3 has more cells"),
        ("a b\nb c\nNew York c\n", "line 3 has more cells"),
        ("New York Boston\nNew York Austin\n", r"'1' \(New\), '2' \(York\)"),
        ("source,target,weight\na,b,1,5\nb,c,2,5\n", "line 2 has more cells"),
        ('a,b\n"b,c\nc,a\n', "quote"),
        ('a,b\n"b,c\nc",a\nb,c\n', "line 2"),
        ("a,b,1\nb,c,nan\n", "line 2 has the weight 'nan'"),
        ("from,to,weight\na,b,1\nb,c,\n", "line 3 has no weight"),
        ("1 2\n" * 999 + "3 4 5 6\n", "line 1000 has more cells"),
        (table("| {u} | {v} |\n", "| source | target |\n|---|---|\n"), "line 2 has ---"),
        (table("{u},{v},friend\n"), "cannot tell which two"),
        ("ann,bo\n#ann,cy\nbo,cy\n", "line 2 may be a comment"),
        ("a,b,1\nb,c,heavy\n", "line 2 has the weight 'heavy'"),
        ("a;b;20\nb;c;1.500\n", "line 2 .* thousands"),
        ('a,b,1.5\nb,c,"2,5"\n', "line 2 .* thousands"),
        (table("{i},{u},{v}\n"), "cannot tell which two"),
        (table("{u}\tpp\t{v}\n"), "cannot tell which two"),
        (table("2020-01-01,{u},{v}\n", "pvm,kuka,kenet\n"), "header or an edge|cannot tell"),
        ("\n".join(nx.generate_adjlist(BARBELL)), "adjlist"),
        ('{"nodes": [1, 2], "links": []}', "JSON"),
        ("digraph G {\n a -> b\n}", "DOT"),
        ("<!DOCTYPE html>\n<html lang=en>", "web page"),
        ("version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12\n", "LFS"),
        ("a,b\n".encode("utf-16-le"), "utf-16"),
        ("graph [ node [ id 1 ]", "cut short"),
        ("graph [ node [ id 1 ] edge [ source 1 target 2 ] ]", "ends at 2"),
        ("graph [ node [ id 1 ] node [ id 1 ] ]", "two vertices have the id 1"),
        ("*Vertices 2\n*Edges\n1 3\n", "line 3"),
        ("*Vertices 2\n*Edges\n1\n", "line 3 lacks one end"),
        ("*Vertices 2\n*Edges\n*Network b\n*Vertices 2\n", "2 graphs"),
        ("<graphml><graph>", "not valid"),
        ("%%MatrixMarket matrix coordinate real general\n3 3 2\n1 3 1\n", "Matrix Market"),
        (zipped(a_csv="1,2", b_csv="1,2"), "a.csv, b.csv"),
    ],
    ids=lambda value: repr(value[:24]),
)
def test_refusals_name_the_cause(read, text, cause):
    with pytest.raises(GraphError, match=cause) as refusal:
        read(text)
    assert "graph.csv" in str(refusal.value) and "\n" not in str(refusal.value)


@pytest.mark.parametrize(
    "foot, names", [("", [1, 2, 3]), ("#3,4\n3,5\n", [1, 2, 3, 5]), ("3,03", ["03", "1", "2", "3"])]
)
def test_the_foot_of_a_long_file_counts(read, foot, names):
    assert read("# head\nfrom,to\n" + "1,2\n2,3\n" * 140_000 + foot).names.tolist() == names


def test_options_settle_every_doubt(read):
    assert edges_of(read(table("{u},{v}\n", "kuka,kenet\n"), header=True)) == PLAIN
    assert read(table("{u},{v}\n", "kuka,kenet\n"), header=False).n_vertices == 22
    assert read("20,91\n" + NUMBERS, header=True).n_edges == 91
    assert edges_of(read(table("{i},{u},{v},{w}\n"), source=1, target=2, weight=3)) == WEIGHTED
    assert edges_of(read(table("{u}:{v}\n"), separator=":")) == PLAIN
    text = table("{w},{u},{v}\n", "Minutes,Kuka,Kenet\n")
    assert edges_of(read(text, source="Kuka", target="kenet", weight="Minutes")) == WEIGHTED
    assert edges_of(read("\n".join(nx.generate_adjlist(NAMED)), format="adjlist")) == PLAIN
    with pytest.raises(GraphError, match="no column 'Hours'.*Minutes"):
        read(text, source="Kuka", target="Kenet", weight="Hours")


def test_named_columns_make_the_first_row_a_header(read):
    assert (
        edges_of(read(table("{u},{v}\n", "kuka,kenet\n"), source="kuka", target="kenet")) == PLAIN
    )


def test_missing_file_and_folder(tmp_path):
    for path in (tmp_path / "absent.csv", tmp_path):
        with pytest.raises(GraphError, match="cannot read"):
            read_graph(path)


@pytest.mark.parametrize("network", [NAMED, BARBELL, nx.path_graph("abc"), nx.path_graph(4)])
@pytest.mark.parametrize("options", [{}, {"index_label": "name"}, {"index": False}, {"sep": ";"}])
def test_square_adjacency_table(read, network, options):
    frame = nx.to_pandas_adjacency(network, dtype=int)
    assert edges_of(read(frame.to_csv(**options))) == edges_of(as_graph(network))


def test_adjacency_table_reordered_blank_or_bare(read):
    frame = nx.to_pandas_adjacency(NAMED, dtype=int)
    assert edges_of(read(frame.iloc[:, ::-1].replace(0, "").to_csv())) == PLAIN
    assert edges_of(as_graph(frame.iloc[:, ::-1])) == PLAIN
    assert edges_of(read(frame.to_csv(header=False, index=False))) == edges_of(as_graph(BARBELL))
    for damaged in (frame.iloc[:-1], frame.rename(columns={"ash": "Ash"})):
        with pytest.raises(GraphError, match="share most labels"):
            read(damaged.to_csv())
        with pytest.raises(GraphError, match="share most labels"):
            as_graph(damaged)


def gml(labels, edges=((0, 1), (1, 2), (2, 0))):
    nodes = "".join(f"node [ id {i} {label} ]\n" for i, label in enumerate(labels))
    return (
        f"graph [\n{nodes}" + "".join(f"edge [ source {u} target {v} ]\n" for u, v in edges) + "]"
    )


def test_gml(read):
    repeated = read(gml(["", "", ""], [(0, 1), (1, 2), (2, 0), (0, 1)]), "a.gml")
    assert repeated.names.tolist() == [0, 1, 2] and repeated.adjacency[0, 1] == 2
    assert repeated.n_edges == 3 and "1 repeated edge" in repeated.notes[0]
    cities = ["北京", "上海", "广州"]
    assert read(gml(f'label "{city}"' for city in cities), "a.gml").names.tolist() == cities
    twins = read(gml(['label "a" class 1', 'label "a" class 2', 'label "b"']), "a.gml")
    assert twins.names.tolist() == [0, 1, 2] and twins.attributes["class"].tolist() == [1, 2, None]


def test_pajek(read):
    assert read("*Vertices 4\n*Edges\n1 2\n2 3\n", "a.net").degrees.tolist() == [1, 2, 1, 0]
    assert read('*Vertices 3\n1 "a"\n2 "a"\n3 "b c"\n*Arcslist\n1 2 3\n').degrees.tolist() == [
        2,
        1,
        1,
    ]
    project = read("*Vertices 2\n1 a\n2 b\n*Matrix\n0 3\n2 0\n*Partition side\n*Vertices 2\n5\n6\n")
    assert project.arcs.toarray().tolist() == [[0, 3], [2, 0]]
    assert project.attributes["side"].tolist() == [5, 6]


def test_graphml_with_defaults_nesting_and_mixed_edges(read):
    graph = read(
        """<graphml><key id="w" for="edge" attr.name="weight" attr.type="double">
        <default>2</default></key><graph edgedefault="undirected">
        <node id="a"/><node id="b"><graph><node id="c"/></graph></node>
        <edge source="a" target="b"/>
        <edge source="a" target="c" directed="true"><data key="w">5</data></edge>
        </graph></graphml>"""
    )
    assert edges_of(graph) == {frozenset("ab"): 2, frozenset("ac"): 5}


@pytest.mark.parametrize("suffix", ["gml", "graphml", "net"])
def test_files_from_igraph(tmp_path, suffix):
    igraph = pytest.importorskip("igraph")
    network = igraph.Graph([(0, 1), (1, 2)], n=4, edge_attrs={"weight": [1e-5, 3]})
    network.vs["name"] = ["a", "b", "c d", "e"]
    network.write(str(tmp_path / f"graph.{suffix}"))
    for graph in (as_graph(network), read_graph(tmp_path / f"graph.{suffix}")):
        assert graph.names.tolist() == network.vs["name"]
        assert graph.adjacency.data.tolist() == [1e-5, 1e-5, 3, 3]


def test_matrix_files(tmp_path):
    matrix = nx.to_scipy_sparse_array(BARBELL, dtype=float)
    scipy_io.mmwrite(tmp_path / "a.mtx", matrix)
    scipy_io.mmwrite(tmp_path / "b.mtx", matrix.toarray())
    sparse.save_npz(tmp_path / "c.npz", matrix)
    np.save(tmp_path / "d.npy", matrix.toarray())
    np.savez(tmp_path / "e.npz", edges=np.array(BARBELL.edges), n=20)
    scipy_io.savemat(tmp_path / "f.mat", {"Problem": {"A": matrix, "name": "barbell"}})
    scipy_io.savemat(tmp_path / "g.mat", {"Network": matrix, "X": np.eye(9), "Label": range(20)})
    for path in tmp_path.iterdir():
        assert (read_graph(path).adjacency != matrix).nnz == 0, path.name
    assert read_graph(tmp_path / "g.mat").attributes["Label"].tolist() == list(range(20))


class Trap:
    def __init__(self, path):
        self.path = str(path)

    def __reduce__(self):
        return os.mkdir, (self.path,)


def test_no_file_runs_code_or_opens_another(read, tmp_path):
    trap, secret = Trap(tmp_path / "sprung"), tmp_path / "secret.txt"
    secret.write_text("hidden")
    np.savez(arrays := io.BytesIO(), A=np.array([[trap, 0], [0, 0]], dtype=object))
    outside = f'<?xml version="1.0"?><!DOCTYPE g [<!ENTITY x SYSTEM "{secret.as_uri()}">]>'
    for content, cause in [
        (pickle.dumps(trap), "pickle"),
        (arrays.getvalue(), "pickle"),
        (
            f"a b {{'weight': __import__('os').mkdir('{trap.path}')}}\nb c {{'weight': 1}}\n",
            "line 1",
        ),
        (
            outside
            + '<graphml><graph><node id="a"><data key="d">&x;</data></node></graph></graphml>',
            "entities",
        ),
    ]:
        with pytest.raises(GraphError, match=cause):
            read(content)
    assert not os.path.exists(trap.path)


def test_claims_past_the_limits(read, monkeypatch):
    banner = "%%MatrixMarket matrix coordinate pattern general\n"
    sparse.save_npz(huge := io.BytesIO(), sparse.coo_array((10**12, 10**12)))
    scipy_io.savemat(small := io.BytesIO(), {"A": np.eye(7)})
    claim = small.getvalue().replace(struct.pack("<ii", 7, 7), struct.pack("<ii", 10**6, 10**6))
    monkeypatch.setattr(files, "_ANY_EXPANSION", 10**6)
    for content in [
        "*Vertices 2000000000\n*Edges\n1 2\n",
        banner + "2000000000 2000000000 1\n1 2\n",
        banner + "9 9 2000000000000\n1 2\n",
        "%%MatrixMarket matrix array real general\n900000 900000\n1\n",
        huge.getvalue(),
        claim,
        gzip.compress(b"1 2\n" * 10**6),
        zipped(a_csv=b"1 2\n" * 10**6),
    ]:
        with pytest.raises(GraphError, match="limit"):
            read(content)
    with pytest.raises(GraphError, match="limit"):
        as_graph(sparse.coo_array((10**12, 10**12)))


def test_damaged_containers(read):
    indices = {"data": [1.0], "indices": [99], "indptr": [0, 1, 1]}
    np.savez(wild := io.BytesIO(), format="csr", shape=[2, 2], **indices)
    with tarfile.open(fileobj=(tar := io.BytesIO()), mode="w:gz") as archive:
        archive.addfile(tarfile.TarInfo("edges.txt"))
    for content in (
        wild.getvalue(),
        tar.getvalue(),
        zipped(a_csv="1,2")[:-30],
        b"MATLAB 5.0 MAT-file",
    ):
        with pytest.raises(GraphError):
            read(content)


def wide_indices(dense):
    matrix = sparse.csr_array(dense)
    matrix.indices, matrix.indptr = matrix.indices.astype(np.int64), matrix.indptr.astype(np.int64)
    return matrix


@pytest.mark.filterwarnings("ignore::PendingDeprecationWarning")
@pytest.mark.parametrize("dtype", [float, bool, np.uint8, np.float32])
@pytest.mark.parametrize(
    "form",
    [
        *(np.array, np.matrix, np.triu, np.ndarray.tolist, pd.DataFrame, wide_indices),
        *(sparse.csr_array, sparse.csr_matrix, sparse.coo_array, sparse.csc_array, sparse.triu),
        *(sparse.lil_array, sparse.dok_array, sparse.bsr_array),
    ],
)
def test_every_kind_of_matrix(form, dtype):
    dense = nx.to_numpy_array(BARBELL)
    given = form(dense.astype(dtype))
    before = pickle.dumps(given)
    adjacency = as_graph(given).adjacency
    assert isinstance(adjacency, sparse.csr_array) and np.array_equal(adjacency.toarray(), dense)
    assert (adjacency.dtype, adjacency.indices.dtype) == (np.float64, np.int32)
    adjacency.data[:] = adjacency.indices[:] = adjacency.indptr[:] = 7
    assert pickle.dumps(given) == before


def test_entries_of_a_matrix():
    repeats = sparse.coo_array((np.uint8([200, 200, 0, 5]), ([0, 0, 1, 2], [1, 1, 2, 2])), (3, 3))
    assert edges_of(as_graph(repeats)) == {frozenset((0, 1)): 400}
    for weight in (np.nan, np.inf):
        dense = nx.to_numpy_array(BARBELL)
        dense[3, 5] = weight
        for form in (np.array, sparse.coo_array):
            with pytest.raises(GraphError, match=r"entry \(3, 5\)"):
                as_graph(form(dense))
        with pytest.raises(GraphError, match="from ash to elm"):
            as_graph(nx.Graph([("ash", "elm", {"weight": weight})]))
    for shape in [(4,), (2, 2, 2)]:
        with pytest.raises(GraphError, match="two axes"):
            as_graph(np.ones(shape))


@pytest.mark.parametrize("names", [WORDS, list(range(100, 120)), [(i, "x") for i in range(20)]])
def test_ids_keep_their_value_and_type(names):
    network = nx.relabel_nodes(BARBELL, dict(enumerate(names)))
    for form in (network, network.edges, list(network.edges), nx.to_pandas_edgelist(network)):
        ids = as_graph(form).to_frame()["vertex"].tolist()
        assert sorted(ids) == sorted(names) and {type(name) for name in ids} == {type(names[0])}


def test_repeats_and_directions():
    arcs = [("a", "b", 2), ("a", "b", 3), ("b", "a", 4)]
    for kind, weight in [(nx.MultiDiGraph, 5), (nx.MultiGraph, 9)]:
        network = kind()
        network.add_weighted_edges_from(arcs)
        assert edges_of(as_graph(network)) == {frozenset("ab"): weight}
        assert edges_of(as_graph(network, weight=False)) == {frozenset("ab"): 1}
    assert edges_of(as_graph(arcs)) == {frozenset("ab"): 9}
    log = nx.MultiGraph(["ab", "ba", "bc"])
    assert edges_of(as_graph(log)) == {frozenset("ab"): 2, frozenset("bc"): 1}
    assert not as_graph([("a", "b"), ("b", "a"), ("b", "c")]).weighted


def test_order_of_lines_and_ends_changes_nothing(read):
    rng = np.random.default_rng(0)
    shuffled = read(
        "".join("{},{}\n".format(*rng.permutation(e)) for e in rng.permutation(list(NAMED.edges)))
    )
    ordered = read(table("{u},{v}\n"))
    assert shuffled.names.tolist() == ordered.names.tolist()
    assert (shuffled.adjacency != ordered.adjacency).nnz == 0


@pytest.mark.parametrize(
    "data",
    [None, 7, {"ab": "cd"}, [], ["ab", "cd"], [(1,)], [(1, None)], [([1], [2])], np.eye(3) * 1j]
    + [[[0, [1]], [1, 2]], [(1, "2"), (2, "3"), (3, "1")]]
    + [pd.DataFrame({"a": [1]}), pd.DataFrame({"source": [], "target": []})],
)
def test_what_is_no_graph(data):
    with pytest.raises(GraphError):
        as_graph(data)


def test_a_matrix_loads_no_slow_library():
    script = (
        "import sys, scipy.sparse; from sbm_nb.io.read import as_graph;"
        "as_graph(scipy.sparse.eye_array(3, k=1));"
        "sys.exit(any(name in sys.modules for name in ['pandas', 'networkx', 'numba']))"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_names_stay_text_in_a_spreadsheet(tmp_path):
    names = ["=1+1", "+1", "-x", "@a", "\t=1", "<b>x</b>"]
    graph = as_graph(nx.path_graph(names))
    write.write_csv(graph.to_frame(**{"=head": names}), tmp_path / "out.csv")
    saved = pd.read_csv(tmp_path / "out.csv", header=None)
    assert saved[0].tolist() == ["vertex", "'=1+1", "'+1", "'-x", "'@a", "'\t=1", "<b>x</b>"]
    assert saved[1].tolist() == ["'=head", *saved[0][1:]]


def test_writing_keeps_links_permissions_and_the_old_file(tmp_path):
    real, link = tmp_path / "real.csv", tmp_path / "link.csv"
    real.write_text("old")
    real.chmod(0o600)
    link.symlink_to(real)
    with pytest.raises(GraphError, match="same name"):
        as_graph([(7, "7")]).save(link)
    assert real.read_text() == "old"
    as_graph([(1, 2)]).save(link)
    assert real.read_text() == "source,target\n1,2\n" and real.stat().st_mode & 0o777 == 0o600
    assert link.is_symlink() and len(list(tmp_path.iterdir())) == 2


def test_attributes_never_hide_a_result():
    network = nx.path_graph(2)
    nx.set_node_attributes(network, "old", "community")
    frame = as_graph(network).to_frame(community=[0, 1])
    assert frame.to_dict("list") == {
        "vertex": [0, 1],
        "community": [0, 1],
        "community_input": ["old"] * 2,
    }


@pytest.mark.parametrize(
    "text",
    [
        "3 b\n1 a\n2 a\n4 -1\n",
        "id,target\n1,a\n2,a\n3,b\n4,\n",
        "The classes;\n\nnode;class\n1;a\n2;a\n3;b\n",
        ",vertex,age,group\n0,1,30,a\n1,2,40,a\n2,3,50,b\n",
        "party,node\na,1\na,2\nb,3\n",
        "a\na\nb\nNA\n",
        "class\na\na\nb\nNA\n",
    ],
)
def test_partitions(tmp_path, text):
    (tmp_path / "classes.txt").write_text(text)
    codes, groups = align_partition(tmp_path / "classes.txt", as_graph([(1, 2), (3, 4)]))
    assert (codes.tolist(), groups) == ([0, 0, 1, -1], ["a", "b"])
