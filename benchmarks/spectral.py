"""The spectral methods against the plain numpy form and scikit-learn, and at full size.

Run `python benchmarks/spectral.py [dense_speed] [large_memory] [sparse_speed]` on an idle machine.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from harness import Rows, isolated, main, timed
from scipy.sparse.linalg import eigsh

from sbm_nb.checks import Labels
from sbm_nb.graphs.graph import Graph
from sbm_nb.models.block_model import BlockModel
from sbm_nb.models.scores import accuracy
from sbm_nb.spectral.bethe import bethe_hessian, bethe_partition
from sbm_nb.spectral.methods import (
    centered_svd_partition,
    power_partition,
    svd1_partition,
    svd2_partition,
)
from sbm_nb.spectral.planted import ussbm

METHODS: dict[str, Callable[[Graph, int], Labels]] = {
    "power": power_partition,
    "centered-svd": centered_svd_partition,
    "svd1": svd1_partition,
    "svd2": svd2_partition,
}


def plain_numpy(graph: Graph, q: float) -> None:
    """The eighth power and its Gram matrix, which is Algorithm 1 short of its threshold step."""
    power = np.linalg.matrix_power(graph.adjacency.toarray() - q, 8)
    np.matmul(power, power.T)


def scikit_learn(graph: Graph, k: int) -> Labels:
    """Spectral clustering with LOBPCG and QR rounding, which is faster here than its defaults."""
    from sklearn.cluster import SpectralClustering

    options = {"eigen_solver": "lobpcg", "assign_labels": "cluster_qr", "random_state": 0}
    labels = SpectralClustering(k, affinity="precomputed", **options).fit_predict(graph.adjacency)
    return np.asarray(labels)


def plain_bethe(graph: Graph, k: int) -> Labels:
    """The usual recipe, which sees one sign of r: ARPACK on the Hessian, then k-means."""
    from sklearn.cluster import KMeans

    hessian = bethe_hessian(graph, float(np.sqrt(graph.degrees.mean())))
    vectors = eigsh(hessian, k, which="SA", tol=1e-3, rng=0)[1]
    return np.asarray(KMeans(k, n_init=3, random_state=0).fit_predict(vectors))


def measure(
    method: Callable[[Graph, int], Labels], graph: Graph, truth: Labels, repeats: int
) -> dict[str, float]:
    """Accuracy and seconds, after a first call on a small graph has loaded the method."""
    k = int(truth.max()) + 1
    method(ussbm(400, k, 0.9, 0.1, seed=0)[0], k)
    labels, seconds = timed(partial(method, graph, k), repeats)
    return {"accuracy": accuracy(truth, labels), "seconds": seconds}


def dense_speed() -> Rows:
    """The USSBM with n = 4,000, k = 20, p = 0.6 and q = 0.1, with only k given."""
    graph, truth = ussbm(4000, 20, 0.6, 0.1, seed=2024)
    methods = METHODS | {"scikit-learn": scikit_learn}
    results = {name: measure(method, graph, truth, 3) for name, method in methods.items()}
    results["plain numpy"] = {"seconds": timed(partial(plain_numpy, graph, 0.1))[1]}
    peers = {peer: results[peer]["seconds"] for peer in ("plain numpy", "scikit-learn")}
    return [
        {"method": name, **row}
        | {f"speed-up on {peer}": seconds / row["seconds"] for peer, seconds in peers.items()}
        for name, row in results.items()
    ]


def sample_and_split(name: str) -> dict[str, Any]:
    """One method on a fresh graph of 100,000 vertices, 20 groups and 20 million edges."""
    graph, truth = ussbm(100_000, 20, 0.0421, 0.002, seed=2024)
    size = {"vertices": graph.n_vertices, "edges": graph.n_edges}
    return {"method": name} | size | measure(METHODS[name], graph, truth, 1)


def large_memory() -> Rows:
    """The peak memory of a whole process that draws the large graph and then splits it."""
    runs = (isolated(sample_and_split, name) for name in ("power", "centered-svd"))
    return [row | {"peak GB": peak} for row, peak in runs]


def sparse_speed() -> Rows:
    """`bethe` against the usual recipe on sparse graphs of 100,000 vertices."""
    rows: Rows = []
    for k, degree, snr, assortative in [(2, 3, 1.5, True), (4, 8, 2, True), (3, 12.5, 2, False)]:
        graph, truth = BlockModel.symmetric(k, degree, snr, assortative).sample(100_000, seed=2024)
        setting = {"k": k, "degree": degree, "snr": snr, "assortative": assortative}
        for name, method in {"bethe": bethe_partition, "eigsh and KMeans": plain_bethe}.items():
            rows.append({**setting, "method": name, **measure(method, graph, truth, 2)})
    return rows


if __name__ == "__main__":
    main(dense_speed, large_memory, sparse_speed)
