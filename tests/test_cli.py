"""The command line, in this process where that is enough and as a program where it is not."""

import io
import json
import re
import shlex
import signal
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import networkx as nx
import pandas as pd
import pytest

from sbm_nb import cli
from sbm_nb.detection.methods import METHODS
from sbm_nb.io import datasets
from sbm_nb.io.files import _FORMATS
from sbm_nb.io.read import read_graph
from sbm_nb.models.block_model import BlockModel
from sbm_nb.models.scores import accuracy

NAMES = ["=1+1", "<b>x</b>", r"$\frac$", "北京", "007", "7", "NA", *"abcdefghijklm"]
BARBELL = nx.relabel_nodes(nx.barbell_graph(10, 0), dict(enumerate(NAMES)))
PROGRAM = [sys.executable, "-c", "import sys; from sbm_nb.cli import main; sys.exit(main())"]
MODEL = "-k 2 --degree 8 --snr 3"


@pytest.fixture
def shell(tmp_path, monkeypatch, capsys):
    """Runs a command in a folder that holds barbell.csv, and gives (status, output, errors)."""
    monkeypatch.chdir(tmp_path)
    nx.to_pandas_edgelist(BARBELL).to_csv("barbell.csv", index=False)

    def run(command, given=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(given.encode())))
        try:
            status = cli.main(shlex.split(command))
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


def table_in(text):
    return pd.read_csv(io.StringIO(text), dtype={"vertex": str}, keep_default_na=False)


def splits_the_barbell(groups):
    return accuracy([0] * 10 + [1] * 10, [groups[name] for name in NAMES]) == 1


def test_detect_prints_the_table_and_a_summary(shell):
    status, output, errors = shell("detect barbell.csv -k 2")
    table = table_in(output)
    assert status == 0 and list(table) == ["vertex", "community", "confidence"]
    groups = dict(zip(table.vertex, table.community, strict=True))
    assert splits_the_barbell(groups | {"=1+1": groups["'=1+1"]}) and "=1+1" not in groups
    assert table.confidence.between(0.5, 1).all() and "20 vertices" in errors
    assert shell("detect - -k 2 -q", Path("barbell.csv").read_text("utf-8")) == (0, output, "")


def test_a_method_without_posterior_leaves_confidence_empty(shell):
    assert set(table_in(shell("detect barbell.csv -k 2 --method bethe")[1]).confidence) == {""}


def test_every_output_of_detect(shell):
    status, output, _ = shell(
        "detect barbell.csv -o out.graphml --plot out.png --save-model m.json --json"
    )
    facts = json.loads(output)
    assert (status, facts["n_edges"], facts["k"]) == (0, 91, 2)
    assert splits_the_barbell(nx.get_node_attributes(nx.read_graphml("out.graphml"), "community"))
    assert Path("out.png").read_bytes().startswith(b"\x89PNG")
    assert BlockModel.load("m.json").affinity.tolist() == facts["affinity"]
    facts = json.loads(shell("detect barbell.csv --model m.json --json")[1])
    assert splits_the_barbell(dict(zip(facts["vertex"], facts["community"], strict=True)))
    assert shell("detect barbell.csv -k 2 -o out.json")[0] == 0
    assert json.loads(Path("out.json").read_text())["vertex"] == facts["vertex"]


def test_known_groups_name_the_communities(shell):
    Path("known.csv").write_text("vertex,group\n007,left\nm,right\n")
    table = table_in(shell("detect barbell.csv --known known.csv")[1]).set_index("vertex")
    assert "left" in table.loc["NA"].tolist() and "right" in table.loc["l"].tolist()


def test_columns_and_attributes(shell):
    rows = "".join(f"{i},{u},{v},inf\n" for i, (u, v) in enumerate(BARBELL.edges))
    assert "--source and --target" in shell("detect - -k 2", rows)[2]
    assert "--no-weights" in shell("detect - -k 2 --source 2 --target 3 --weight 4", rows)[2]
    assert len(table_in(shell("detect - -k 2 --source 2 --target 3 --no-weights", rows)[1])) == 20
    nx.write_gml(nx.karate_club_graph(), "club.gml")
    assert "club" in table_in(shell("detect club.gml -k 2 --attributes")[1])
    found = shell("detect club.gml -k 2 --no-weights")[1]
    assert json.loads(shell("score club.gml - --json", found)[1])["accuracy"] >= 31 / 34


def test_sample_detect_score_and_threshold_agree(shell):
    assert shell(f"sample -n 5000 {MODEL} --seed 1 -o graph.csv --truth truth.csv")[0] == 0
    assert shell(f"sample -n 5000 {MODEL} --seed 1")[1] == Path("graph.csv").read_text()
    drawn = json.loads(shell(f"sample -n 5000 {MODEL} --seed 1 --json")[1])
    assert len(drawn["edges"]) == read_graph("graph.csv").n_edges and len(drawn["truth"]) == 5000
    header, *rows = shell("detect graph.csv -k 2")[1].splitlines()
    score = json.loads(shell("score truth.csv - --json", "\n".join([header, *reversed(rows)]))[1])
    best = json.loads(shell(f"threshold {MODEL} --json")[1])
    assert score["vertices_scored"] == 5000 and best["snr"] == pytest.approx(3)
    assert score["accuracy"] == pytest.approx(best["optimal_accuracy"], abs=0.02)
    assert "optimal accuracy: 0.5000" in shell("threshold -k 2 --degree 8 --snr 0.9")[1]


def test_score_matches_names_with_stray_blanks(shell):
    nx.write_gml(nx.Graph({"a ": ["b"], "c": ["d"]}), "graph.gml")
    Path("truth.csv").write_text("a,0\nb,0\nc,1\nd,1\n")
    assert shell("detect graph.gml -k 2 -o found.graphml")[0] == 0
    assert "scored: 4" in shell("score truth.csv found.graphml")[1]


def test_score_leaves_out_unknown_classes(shell):
    Path("truth.txt").write_text("1 a\n2 a\n3 b\n4 b\n5 NA\n")
    score = json.loads(shell("score truth.txt - --json", "1\n1\n0\n0\n0\n")[1])
    assert (score["accuracy"], score["vertices_scored"]) == (1, 4)


@pytest.mark.parametrize(
    "command, cause",
    [
        ("detect absent.csv -o out.csv", "absent.csv"),
        ("detect empty.csv -o out.csv", "empty"),
        ("detect broken.csv -o out.csv", "line 2"),
        ("detect barbell.csv -k 21 -o out.csv", "21"),
        ("detect barbell.csv -k 0 -o out.csv", "whole number"),
        ("detect barbell.csv -k 2.5 -o out.csv", "whole number"),
        ("detect barbell.csv --method louvain -o out.csv", "bethe"),
        ("detect barbell.csv --model broken.csv -o out.csv", "JSON"),
        ("detect barbell.csv --known out.csv", "'vertex 0'"),
        ("detect barbell.csv -o barbell.csv", "already an input"),
        ("detect absent.csv -o nowhere/out.csv", "cannot write nowhere"),
        ("detect absent.csv -o .", "folder"),
        ("detect absent.csv -o out.xlsx", "use .csv"),
        ("detect absent.csv -o out.csv --plot out.doc", "use .png"),
        ("sample -n 100 -k 2 -o out.csv", "--degree"),
        ("sample -n 100 -k 2 --degree 3 --snr 50 -o out.csv", "(?i)snr"),
        (f"sample -n 10000000000 {MODEL} -o out.csv", "limit"),
        (f"sample -n 100 {MODEL} -o out.csv --truth out.csv", "already"),
        ("score out.csv barbell.csv", "no classes"),
        ("threshold -k 2 --degree nan --snr 2", "degree"),
        ("", "COMMAND"),
    ],
)
def test_bad_input_is_one_line_and_changes_nothing(shell, command, cause):
    for name, text in {"empty": "", "broken": "a,b\nb,\n", "out": "vertex 0,1\n"}.items():
        Path(f"{name}.csv").write_text(text)
    before = {path: path.read_bytes() for path in Path().iterdir()}
    status, output, errors = shell(command)
    assert (status, output, errors.count("\n")) == (2, "", 1) and re.search(cause, errors)
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


@pytest.mark.parametrize("command", ["", "detect", "sample", "score", "threshold"])
def test_help_ends_in_examples_that_parse(shell, command):
    status, output, _ = shell(f"{command} --help")
    examples = re.findall(r"sbm-nb (.*)", output.partition("example:")[2])
    assert status == 0 and examples
    assert all(cli._build_parser().parse_args(example.split()).run for example in examples)


def test_help_lists_what_there_is(shell):
    assert set(cli._METHOD_NAMES) == set(METHODS)
    assert set(_FORMATS) <= set(re.findall(r"\w+", shell("detect --help")[1]))
    assert shell("--version")[1] == f"sbm-nb {version('sbm_nb')}\n"


def test_help_loads_no_library():
    command = [sys.executable, "-X", "importtime", *PROGRAM[1:], "detect", "--help"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0 and "argparse" in done.stderr and "numpy" not in done.stderr


def test_a_closed_pipe_is_no_error():
    command = [*PROGRAM, "sample", "-n", "50000", *MODEL.split()]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline() == b"source,target\n"
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


def test_ctrl_c_stops_cleanly_and_keeps_the_old_output(tmp_path):
    graph, _ = BlockModel.symmetric(k=4, degree=8, snr=1.05).sample(100_000, seed=0)
    (tmp_path / "out.csv").write_text("old")
    with subprocess.Popen(
        [*PROGRAM, "detect", "-", "-k", "500", "-o", "out.csv"],  # minutes of work
        cwd=tmp_path,
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(
            signal.SIGINT, signal.SIG_DFL
        ),  # test runners may ignore it
    ) as process:
        # Far more than a pipe holds, so this returns only once the command is reading.
        process.stdin.write(graph.to_edge_frame().to_csv(index=False).encode())
        process.stdin.close()
        with pytest.raises(subprocess.TimeoutExpired):
            process.wait(1)
        process.send_signal(signal.SIGINT)
        errors = process.stderr.read().decode()
    assert process.returncode == 130 and "interrupted" in errors and "Traceback" not in errors
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_political_blogs(shell):
    path = datasets._data_folder() / "polblogs" / "polblogs.gml"
    if not path.is_file():
        pytest.skip("polblogs is not in the cache that SBM_NB_DATA names")
    table, graph = table_in(shell(f"detect {shlex.quote(str(path))} -k 2")[1]), read_graph(path)
    linked = graph.degrees > 0
    assert table.vertex.tolist() == graph.names.tolist() and len(table) == 1490
    assert accuracy(graph.attributes["value"][linked], table.community[linked]) >= 0.945


def test_directions_sides_and_a_table_of_vertices(shell):
    Path("pairs.csv").write_text("person,thing\n1,1\n1,2\n2,2\n")
    Path("people.csv").write_text("id,team\n1,red\n2,blue\n3,\n")
    assert "give --bipartite" in shell("detect pairs.csv")[2]
    assert shell("detect pairs.csv --bipartite -k 1 -o sides.gexf")[0] == 0
    assert read_graph("sides.gexf").sides.tolist() == [0, 0, 1, 1]
    assert shell("detect pairs.csv --directed --vertices people.csv -o arcs.graphml")[0] == 0
    back = nx.read_graphml("arcs.graphml")
    assert back.is_directed() and dict(back.nodes(data="team")) == {
        "1": "red",
        "2": "blue",
        "3": None,
    }
    assert shell("detect arcs.graphml --no-directed --known team -o plain.gml")[0] == 0
    assert not nx.read_gml("plain.gml").is_directed()
    assert "already an input" in shell("detect pairs.csv --vertices people.csv -o people.csv")[2]


def test_max_k_bounds_the_choice(shell):
    nx.write_edgelist(nx.ring_of_cliques(6, 8), "ring.txt")
    found = [json.loads(shell(f"detect ring.txt --json {most}")[1]) for most in ("", "--max-k 3")]
    assert found[0]["k"] == 6 and found[1]["k"] <= 3
