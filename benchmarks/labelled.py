"""Public graphs with known groups, from the folder that SBM_NB_LABELLED names.

Most may not be redistributed, so the project holds none. Each is a file NAME.npz with the arrays
`edges` (m x 2), `labels` (-1 for unknown) and `n`.
"""

import os
from pathlib import Path

import numpy as np

import sbm_nb as sbm
from sbm_nb.checks import Labels


def labelled_graph(name: str, seed: int) -> tuple[sbm.Graph, Labels] | None:
    """The graph with its vertices shuffled, and labels for those with an edge; None if absent."""
    path = Path(os.environ.get("SBM_NB_LABELLED", "."), f"{name}.npz")
    if not path.exists():
        return None
    stored = np.load(path)
    place = np.random.default_rng(seed).permutation(int(stored["n"]))
    graph = sbm.Graph.from_edges(*place[stored["edges"]].T, len(place))
    return graph, np.where(graph.degrees > 0, stored["labels"][np.argsort(place)], -1)
