"""Files as other programs and collections write them: the right graph, or advice that works."""

import io

import networkx as nx
import numpy as np
import pytest

from sbm_nb.checks import GraphError
from sbm_nb.io.labels import align_partition
from sbm_nb.io.read import as_graph, read_graph

CLUB = nx.convert_node_labels_to_integers(nx.karate_club_graph(), first_label=1)
MATRIX = nx.to_pandas_adjacency(CLUB, dtype=int)


def rows(line, header=""):
    edges = enumerate(CLUB.edges(data="weight"), start=1)
    return header + "".join(
        line.format(i=i, t=28_800 + 20 * (i // 3), u=u, v=v, w=w) for i, (u, v, w) in edges
    )


def read(text, **options):
    return read_graph(io.StringIO(text), **options)


def is_club(graph, weight=None):
    expected = nx.to_numpy_array(CLUB, weight=weight)
    return graph.names.tolist() == list(CLUB) and np.array_equal(
        graph.adjacency.toarray(), expected
    )


WEIGHTED = {
    "R's as.data.frame": MATRIX.add_prefix("V").to_csv(),
    "R's make.names": MATRIX.add_prefix("X").to_csv(sep=" ", index_label=False),
    "R's rows after a filter": rows('"{i}7" {u} {v} {w}\n', '"from" "to" "weight"\n'),
    "NodeXL": rows("{u},{v},,{w}\n", ",,Looks,Other\nVertex 1,Vertex 2,Color,Edge Weight\n"),
}


@pytest.mark.parametrize("case", WEIGHTED)
def test_the_weighted_club(case):
    assert is_club(read(WEIGHTED[case]), "weight")


def test_r_matrices_with_words_for_labels():
    frame = nx.to_pandas_adjacency(nx.les_miserables_graph())  # Child1 and Child2 are no ends
    assert read(frame.to_csv(sep=" ", index_label=False)).n_edges == 254
    upper = frame.where(np.triu(np.ones(frame.shape)) > 0).to_csv(na_rep="NA")
    with pytest.raises(GraphError, match="not a finite number.*weight=False"):
        read(upper)
    assert read(upper, weight=False).n_edges == 254


@pytest.mark.parametrize("line", ["{t} {u} {v}\n", "{i},{u},{v}\n"])
def test_a_clock_or_a_row_number_is_no_vertex(line):
    with pytest.raises(GraphError, match="'2' .*'3' .*source= and target="):
        read(rows(line))
    assert is_club(read(rows(line), source="2", target="3"))


def test_weights_as_large_as_the_ids_are_still_weights():
    for seed in range(30):
        network, rng = nx.gnm_random_graph(50, 150, seed=seed), np.random.default_rng(seed)
        lines = (f"{u} {v} {rng.integers(1, 50)}\n" for u, v in network.edges)
        assert read("".join(lines)).n_edges == 150


@pytest.mark.parametrize(
    "text",
    [
        "1::1::5::978300760\n1::2::3::978302109\n2::1::4::978301968\n",
        "User-ID;ISBN;Book-Rating\n1;1;5\n1;2;3\n2;1;4\n",
        "Disease ID\tDisease Name\tGene ID\n1\tflu\t1\n1\tflu\t2\n2\tgout\t1\n",
    ],
)
def test_two_sides_that_share_ids(text):
    assert read(text).sides.tolist() == [0, 0, 1, 1]


@pytest.mark.parametrize(
    "text, advice, n_edges",
    [
        ("1\t1\t5\t978300760\n1\t2\t3\t978302109\n", {"bipartite": True}, 2),
        ("0,1\n5,6\n6,7\n", {"header": True}, 2),
    ],
)
def test_a_note_says_what_else_a_table_may_be(text, advice, n_edges):
    assert f"give {next(iter(advice))}=True" in " ".join(read(text).notes)
    assert read(text, **advice).n_edges == n_edges


def test_an_adjusted_p_value_is_no_weight():
    assert is_club(read(rows("{u},{v},0.0{w}\n", "gene1,gene2,padj\n")))


def test_adjacency_lists_and_matrices_are_told_apart(tmp_path):
    nx.write_adjlist(CLUB, tmp_path / "club.txt")
    assert is_club(read_graph(tmp_path / "club.txt"))
    np.savetxt(tmp_path / "club.adj", MATRIX, "%d")
    with pytest.raises(GraphError, match="format='edgelist'"):
        read_graph(tmp_path / "club.adj")
    assert read_graph(tmp_path / "club.adj", format="edgelist").n_edges == 78


@pytest.mark.parametrize(
    "content, cause",
    [
        (b"*Intra\n1 1 2\n1 2 3\n", r"no \*Vertices"),
        (b'"SUID","name","shared interaction"\n"7","a (pp) b","pp"\n', "SIF"),
        (b"# node_id module flow\n1 1 0.5\n2 1 0.3\n3 2 0.2\n", "cannot tell which two"),
        (b"ARROW1\0\0\xff\xff", "Feather"),
        (b"X\n\0\0\0\3\0\4", "RDS"),
        (b"(\xb5/\xfd\x04X", "zstd"),
    ],
)
def test_refusals_by_name(content, cause):
    with pytest.raises(GraphError, match=cause):
        read_graph(io.BytesIO(content))


@pytest.mark.parametrize(
    "text",
    [
        '"x"\n"3" 2\n"1" 1\n"2" 1\n',
        '"","name","membership"\n"1",3,2\n"2",1,1\n"3",2,1\n',
        ",rank,group\n1,3,1\n2,1,1\n3,2,2\n",
    ],
)
def test_partitions_beside_row_names(tmp_path, text):
    (tmp_path / "groups.txt").write_text(text)
    codes, _ = align_partition(tmp_path / "groups.txt", as_graph([(1, 2), (2, 3)]))
    assert codes.tolist() == [0, 0, 1]


def test_a_gap_in_the_first_row_makes_it_no_header():
    hollow = MATRIX.mask(np.eye(34, dtype=bool)).add_prefix("m").add_prefix("m", axis=0)
    assert read(hollow.to_csv(sep=" ", index_label=False, na_rep="NA")).n_edges == 78
    people = io.StringIO("who,age,team,size\n\nann,NA,red,1\nbo,30,red,2\ncy,40,blue,3\n")
    assert as_graph([("ann", "bo")], vertices=people).attributes["size"].tolist() == [1, 2, 3]


def test_unquoted_decimal_commas_are_not_taken_for_row_names():
    with pytest.raises(GraphError, match="line 2 has more cells"):
        read("source,target,weight\n7,2,1,5\n2,3,2,5\n3,7,0,5\n")
