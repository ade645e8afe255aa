"""Reading and converting large graphs, against pandas.read_csv alone in the same run."""

import tempfile
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from harness import main, timed

from sbm_nb.graphs.graph import Graph
from sbm_nb.io.read import as_graph, read_graph

N_VERTICES, N_EDGES = 1_000_000, 4_000_000


def random_ends() -> Any:
    """The tails and heads of edges in no order, which is the slowest to read."""
    return np.random.default_rng(0).integers(N_VERTICES, size=(2, N_EDGES))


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
            read_graph(path)  # loads the kernels
            theirs = timed(partial(pd.read_csv, path), repeats=3)[1]
            graph, ours = timed(partial(read_graph, path), repeats=3)
            times = {"read_csv seconds": theirs, "read_graph seconds": ours, "ratio": ours / theirs}
            # With pyarrow, which a plain install lacks, pandas leaves text as undecoded bytes.
            with pd.option_context("mode.string_storage", "python"):
                times["ratio without pyarrow"] = ours / timed(partial(pd.read_csv, path), 2)[1]
            rows.append({"ids": kind, "edges": graph.n_edges} | times)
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
    main(csv_files, conversions)
