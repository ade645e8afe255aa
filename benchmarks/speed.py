"""The default method against its peers: accuracy, time and memory, on graphs already in memory."""

import json
import os
import subprocess
import sys
import tempfile
import warnings
from pathlib import Path
from typing import Any

import numpy as np
from harness import Rows, isolated, main, timed
from peers import TOOLS

import sbm_nb as sbm
from sbm_nb.bp.learning import noise_parameters
from sbm_nb.bp.messages import Beliefs, Network, faint_noise
from sbm_nb.io.datasets import fetch

MODEL = sbm.BlockModel.symmetric(k=4, degree=8, snr=2)
SEED = 101


def race(tool: str, n: int) -> tuple[float, float]:
    """Accuracy and seconds of one tool, after a small run has loaded its code."""
    warnings.simplefilter("ignore", UserWarning)  # scikit-learn: the graph is not connected
    TOOLS[tool](MODEL.sample(30_000, SEED)[0], MODEL.k)()
    graph, truth = MODEL.sample(n, SEED)
    labels, seconds = timed(TOOLS[tool](graph, MODEL.k), repeats=3 if n <= 100_000 else 1)
    return sbm.accuracy(truth, labels), seconds


def races(sizes: list[int], tools: list[str]) -> Rows:
    rows: Rows = []
    for n in sizes:
        for tool in tools:
            (right, seconds), peak = isolated(race, tool, n)
            rows.append({"vertices": n, "tool": tool, "accuracy": right, "seconds": seconds})
            rows[-1]["peak GB"] = peak
    return rows


def peers() -> Rows:
    others = ["scikit-network", "scikit-learn", "Leiden", "Bethe Hessian script"]
    return races([100_000, 1_000_000], ["sbm_nb", "sbm_nb, k not given", *others])


def ten_million() -> Rows:
    return races([1_000_000, 10_000_000], ["sbm_nb"])


def graph_tool(graph: sbm.Graph) -> dict[str, Any] | None:
    """Run graph-tool in the interpreter that GRAPH_TOOL_PYTHON names; None if there is none."""
    if not (python := os.environ.get("GRAPH_TOOL_PYTHON")):
        return None
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "graph.npz")
        np.savez(path, edges=np.column_stack(graph.edges()), n=graph.n_vertices)
        script = Path(__file__).with_name("graph_tool_peer.py")
        return json.loads(subprocess.check_output([python, script, path]))


def sweep_seconds(graph: sbm.Graph, k: int) -> float:
    parameters = noise_parameters(network := Network(graph), k)
    state = Beliefs(network, k, faint_noise(network.n, parameters.prior, 0))
    return timed(lambda: state.sweep(parameters), repeats=12)[1]


def one_sweep() -> Rows:
    graph, _ = MODEL.sample(100_000, SEED)
    rows: Rows = [{"tool": "sbm_nb", "milliseconds": 1e3 * sweep_seconds(graph, MODEL.k)}]
    if peer := graph_tool(graph):
        rows.append({"tool": "graph-tool", "milliseconds": 1e3 * peer["seconds"]})
    return [row | {"times ours": row["milliseconds"] / rows[0]["milliseconds"]} for row in rows]


def many_groups() -> Rows:
    rows: Rows = []
    for k in 4, 10, 25, 50, 100:
        graph, truth = sbm.BlockModel.symmetric(k, degree=40, snr=8).sample(100_000, SEED)
        sweep = 1e3 * sweep_seconds(graph, k)
        result, seconds = timed(lambda graph=graph: sbm.detect(graph))
        rows.append({"k": k, "ms per sweep": sweep, "ms per sweep and group": sweep / k})
        rows[-1] |= {"k chosen": result.k, "accuracy": sbm.accuracy(truth, result.labels)}
        rows[-1]["seconds to detect"] = seconds
    return rows


def interfaces() -> Rows:
    karate, _ = sbm.load_dataset("karate")
    seconds = {"detect on karate, k = 2": timed(lambda: sbm.detect(karate, 2), 20)[1]}
    with tempfile.TemporaryDirectory() as cache:

        def process(repeats: int, *command: object) -> float:
            options: dict[str, Any] = {"capture_output": True, "check": True}
            options["env"] = os.environ | {"NUMBA_CACHE_DIR": cache}
            return timed(lambda: subprocess.run(list(map(str, command)), **options), repeats)[1]

        program = Path(sys.executable).with_name("sbm-nb")
        detect = program, "detect", fetch("polblogs/polblogs.gml")
        seconds["python -c 'import sbm_nb'"] = process(5, sys.executable, "-c", "import sbm_nb")
        seconds["sbm-nb --help"] = process(5, program, "--help")
        seconds["sbm-nb detect polblogs -k 2, first run ever"] = process(1, *detect, "-k", 2)
        seconds["the same again"] = process(3, *detect, "-k", 2)
        seconds["with k = 3"] = process(1, *detect, "-k", 3)
        seconds["with k = 7, the first of its width"] = process(1, *detect, "-k", 7)
        seconds["without k"] = process(1, *detect)
    return [{"work": work, "seconds": value} for work, value in seconds.items()]


if __name__ == "__main__":
    main(peers, ten_million, one_sweep, many_groups, interfaces)
