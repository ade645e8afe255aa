"""Each tool as a function from a graph and k to the timed call that returns its labels."""

from collections.abc import Callable

import numpy as np
from scipy import sparse
from spectral import plain_bethe, scikit_learn

import sbm_nb as sbm
from sbm_nb.checks import Labels

Call = Callable[[], Labels]


def scikit_network(graph: sbm.Graph, k: int) -> Call:
    from sklearn.cluster import KMeans
    from sknetwork.embedding import Spectral

    matrix, degree = sparse.csr_matrix(graph.adjacency), graph.degrees.mean()
    embedding = Spectral(k - 1, regularization=degree)
    return lambda: KMeans(k, n_init=3).fit_predict(embedding.fit_transform(matrix))


def leiden(graph: sbm.Graph, k: int) -> Call:
    network = graph.to_igraph()
    return lambda: np.array(network.community_leiden("modularity", n_iterations=2).membership)


def infomap(graph: sbm.Graph, k: int) -> Call:
    network = graph.to_igraph()
    return lambda: np.array(network.community_infomap(trials=1).membership)


def parallel_louvain(graph: sbm.Graph, k: int) -> Call:
    import networkit

    network = networkit.GraphFromCoo(graph.edges(), n=graph.n_vertices)
    return lambda: np.array(networkit.community.PLM(network).run().getPartition().getVector())


TOOLS: dict[str, Callable[[sbm.Graph, int], Call]] = {
    "sbm_nb": lambda graph, k: lambda: sbm.detect(graph, k).labels,
    "sbm_nb, k not given": lambda graph, k: lambda: sbm.detect(graph).labels,
    "sbm_nb, multilevel": lambda graph, k: lambda: sbm.detect(graph, method="multilevel").labels,
    "scikit-network": scikit_network,
    "scikit-learn": lambda graph, k: lambda: scikit_learn(graph, k),
    "Leiden": leiden,
    "PLM": parallel_louvain,
    "Infomap": infomap,
    "Bethe Hessian script": lambda graph, k: lambda: plain_bethe(graph, k),
}
