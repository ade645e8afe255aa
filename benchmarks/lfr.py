"""Thousands of groups: LFR graphs with k not given, beside Leiden, PLM and Infomap."""

import tempfile
from pathlib import Path

import numpy as np
from harness import Rows, isolated, main, timed
from peers import TOOLS

import sbm_nb as sbm
from sbm_nb.checks import Labels

SEED = 101


def lfr_graph(n: int, mixing: float, seed: int = SEED) -> tuple[sbm.Graph, Labels]:
    """Degrees of mean 16 up to 100, and groups of 50 to 500, with the vertices shuffled."""
    import networkit

    networkit.setSeed(seed, False)
    generator = networkit.generators.LFRGenerator(n)
    generator.generatePowerlawDegreeSequence(16, 100, -2)
    generator.generatePowerlawCommunitySizeSequence(50, 500, -1)
    generator.setMu(mixing)
    ends = networkit.algebraic.adjacencyMatrix(generator.generate()).nonzero()
    place = np.random.default_rng(seed).permutation(n)
    truth = np.array(generator.getPartition().getVector())[np.argsort(place)]
    return sbm.Graph.from_edges(place[ends[0]], place[ends[1]], n), truth


def race(tool: str, large: Path, small: Path) -> tuple[float, int, float]:
    """Accuracy, groups and seconds of one tool, after a small run has loaded its code."""
    for path in small, large:
        stored = np.load(path)
        graph = sbm.Graph.from_edges(*stored["edges"], len(stored["truth"]))
        slow = tool == "Infomap" or graph.n_vertices > 100_000
        labels, seconds = timed(TOOLS[tool](graph, 0), repeats=1 if slow else 3)
    return sbm.accuracy(stored["truth"], labels), len(set(labels)), seconds


def peers() -> Rows:
    rows: Rows = []
    with tempfile.TemporaryDirectory() as folder:

        def stored(n: int, mixing: float) -> Path:
            (graph, truth), path = lfr_graph(n, mixing), Path(folder, f"{n}-{mixing}.npz")
            np.savez(path, edges=np.int32(graph.edges()), truth=truth)
            return path

        small = stored(10_000, 0.4)
        for n, mixing in (100_000, 0.4), (100_000, 0.7), (1_000_000, 0.4):
            path, tools = stored(n, mixing), ["sbm_nb, k not given", "sbm_nb, multilevel"]
            for tool in [*tools, "Leiden", "PLM", *["Infomap"] * (n < 1_000_000)]:
                (right, groups, seconds), peak = isolated(race, tool, path, small)
                rows.append({"vertices": n, "mixing": mixing, "tool": tool, "groups": groups})
                rows[-1] |= {"accuracy": right, "seconds": seconds, "peak GB": peak}
    return rows


if __name__ == "__main__":
    main(peers)
