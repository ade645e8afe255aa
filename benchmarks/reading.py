"""Reading and converting large graphs, against pandas, scipy and igraph in the same run."""

import tempfile
from functools import partial
from pathlib import Path
from typing import Any

import igraph
import numpy as np
import pandas as pd
from harness import main, timed
from scipy import sparse

from sbm_nb.graphs.graph import Graph
from sbm_nb.io.read import as_graph, read_graph

N_VERTICES, N_EDGES = 1_000_000, 4_000_000


def random_ends() -> Any:
    """The tails and heads of edges in no order, which is the slowest to read."""
    return np.random.default_rng(0).integers(N_VERTICES, size=(2, N_EDGES))


def by_hand(path: Path) -> Any:
    """The least that gives a matrix, which is not yet symmetric: parse, number, convert."""
    table = pd.read_csv(path)
    positions, names = pd.factorize(pd.concat([table.source, table.target]))
    ends = np.split(positions, 2)
    return sparse.csr_array((np.ones(len(table)), tuple(ends)), shape=(len(names),) * 2)


def csv_files() -> list[dict[str, Any]]:
    """A CSV of four million edges, with each kind of id."""
    rng, (tails, heads), rows = np.random.default_rng(1), random_ends(), []
    scattered = rng.choice(10**12, N_VERTICES, replace=False)
    kinds = {
        "integers from 0": np.arange(N_VERTICES),
        "integers of 12 digits": scattered,
        "text": np.array([f"user{number:x}" for number in scattered], dtype=object),
    }
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "edges.csv")
        for kind, names in kinds.items():
            lines = map("{},{}\n".format, names[tails].tolist(), names[heads].tolist())
            path.write_text("source,target\n" + "".join(lines))
            # Turn by turn, so that a busy moment on the machine falls on both.
            jobs = [partial(job, path) for job in (by_hand, read_graph)]
            theirs, ours = np.min([[timed(job)[1] for job in jobs] for _ in range(3)], axis=0)
            times = {"by hand, seconds": theirs, "read_graph, seconds": ours}
            rows.append({"ids": kind} | times | {"ratio": ours / theirs})
    return rows


def graph_files() -> list[dict[str, Any]]:
    """Half a million weighted edges in each format. For igraph, GraphML stands in for GEXF."""
    tails, heads = random_ends()[:, :500_000] % 100_000
    graph = Graph.from_edges(tails, heads, 100_000, np.random.default_rng(2).random(len(tails)))
    network, rows = graph.to_igraph(), []
    with tempfile.TemporaryDirectory() as folder:
        for suffix in "gml", "graphml", "gexf":
            own, peer = (f"{folder}/graph.{s}" for s in (suffix, suffix.replace("gexf", "graphml")))
            jobs = {
                "write": (partial(network.write, peer), partial(graph.save, own)),
                "read": (partial(igraph.read, peer), partial(read_graph, own)),
            }
            for job, pair in jobs.items():
                theirs, ours = np.min([[timed(work)[1] for work in pair] for _ in range(2)], axis=0)
                times = {"igraph, seconds": theirs, "ours, seconds": ours, "ratio": ours / theirs}
                rows.append({"job": f"{job} {suffix}"} | times)
    return rows


def conversions() -> list[dict[str, Any]]:
    """The same graph from what is already in memory."""
    tails, heads = random_ends()
    build = partial(Graph.from_edges, tails, heads, N_VERTICES)
    jobs = {
        "Graph.from_edges": build,
        "as_graph of a CSR matrix": partial(as_graph, build().adjacency),
        "as_graph of a DataFrame": partial(as_graph, pd.DataFrame({"from": tails, "to": heads})),
    }
    return [{"job": name, "seconds": timed(job, repeats=3)[1]} for name, job in jobs.items()]


if __name__ == "__main__":
    main(csv_files, graph_files, conversions)
