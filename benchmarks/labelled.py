"""Public graphs with known groups, from the folder that SBM_NB_LABELLED names.

Most may not be redistributed, so the project holds none. Each is a file NAME.npz with the arrays
`edges` (m x 2), `labels` (-1 for unknown) and `n`.
"""

import os
from pathlib import Path

import numpy as np

import sbm_nb as sbm
from sbm_nb.checks import Labels


def shuffled_graph(
    variable: str, name: str, seed: int
) -> tuple[sbm.Graph, Labels, np.lib.npyio.NpzFile] | None:
    """The shuffled graph, each vertex's new place and the file, from the folder in `variable`."""
    path = Path(os.environ.get(variable, "."), f"{name}.npz")
    if not path.exists():
        return None
    stored = np.load(path)
    place = np.random.default_rng(seed).permutation(int(stored["n"]))
    return sbm.Graph.from_edges(*place[stored["edges"]].T, len(place)), place, stored


def labelled_graph(name: str, seed: int) -> tuple[sbm.Graph, Labels] | None:
    """The graph with its vertices shuffled, and labels for those with an edge; None if absent."""
    if (found := shuffled_graph("SBM_NB_LABELLED", name, seed)) is None:
        return None
    graph, place, stored = found
    return graph, np.where(graph.degrees > 0, stored["labels"][np.argsort(place)], -1)
