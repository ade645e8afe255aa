"""Features and known labels, on the public graphs in the folder that SBM_NB_ATTRIBUTED names.

The project holds none of them. Each is a file NAME.npz with `edges` (m x 2), `labels`, `n`,
`features` (the pairs of a vertex and a word that it has) and `n_features`.
"""

import numpy as np
from harness import Rows, isolated, main, timed
from labelled import shuffled_graph
from scipy.sparse import csr_array

import sbm_nb as sbm
from sbm_nb.checks import Labels
from sbm_nb.models.features import sample_features
from sbm_nb.search.spreading import smoothed

SEEDS = range(1000, 1003)  # none of these was used while the method was designed


def attributed_graph(name: str, seed: int) -> tuple[sbm.Graph, Labels, csr_array] | None:
    """The graph with its vertices shuffled, its labels and its words; None if absent."""
    if (found := shuffled_graph("SBM_NB_ATTRIBUTED", name, seed)) is None:
        return None
    graph, place, stored = found
    vertices, words = stored["features"].T
    shape = len(place), int(stored["n_features"])
    counts = csr_array((np.ones(len(words)), (place[vertices], words)), shape)
    return graph, stored["labels"][np.argsort(place)].astype(np.int64), counts


def revealed(truth: Labels, seed: int, each: int = 20) -> Labels:
    """`each` labels of each class, drawn at random, and -1 for the rest."""
    rng, known = np.random.default_rng(seed), np.full(len(truth), -1)
    for label in np.unique(truth):
        known[rng.choice(np.flatnonzero(truth == label), each, replace=False)] = label
    return known


def named_right(result: sbm.Result, truth: Labels, known: Labels) -> float:
    """The share of the other vertices that got their true name."""
    return float((np.array(result.group_names)[result.labels] == truth)[known < 0].mean())


def label_spreading(graph: sbm.Graph, truth: Labels, known: Labels) -> list[float]:
    """The accuracy of Zhou et al.'s method, for four values of alpha."""
    seeds = np.eye(truth.max() + 2)[known][:, :-1]
    spread = (smoothed(graph.adjacency, seeds, alpha, 30) for alpha in (0.2, 0.8, 0.9, 0.99))
    return [float((each.argmax(axis=1) == truth)[known < 0].mean()) for each in spread]


def _one_run(graph: sbm.Graph, truth: Labels, words: csr_array, seed: int) -> dict[str, float]:
    k, known = int(truth.max()) + 1, revealed(truth, seed)
    plain, seconds = timed(lambda: sbm.detect(graph, k, seed=seed))
    result, longer = timed(lambda: sbm.detect(graph, k, seed=seed, features=words))
    both = sbm.detect(graph, k, seed=seed, known=known, features=words)
    return {
        "edges": sbm.accuracy(truth, plain.labels),
        "features": sbm.accuracy(truth, result.labels),
        "confidence": result.confidence.mean(),
        "time over plain": longer / seconds,
        "known": named_right(sbm.detect(graph, k, seed=seed, known=known), truth, known),
        "both": named_right(both, truth, known),
    }


def attributed() -> Rows:
    rows: Rows = []
    for name in "cora", "blogcatalog", "dblp":
        if (first := attributed_graph(name, 0)) is None:
            continue
        sbm.detect(first[0], 2, features=first[2])  # loads the kernels
        cases = [(*attributed_graph(name, seed), seed) for seed in SEEDS]
        runs = [_one_run(*case) for case in cases]
        peer = [label_spreading(g, truth, revealed(truth, seed)) for g, truth, _, seed in cases]
        rows.append({"graph": name} | {key: np.mean([run[key] for run in runs]) for key in runs[0]})
        rows[-1]["label spreading"] = np.mean(peer, axis=0).max()
    return rows


def _planted(n: int) -> float:
    graph, truth = sbm.BlockModel.symmetric(4, 8, 2).sample(n, SEEDS[0])
    words = sample_features(truth, "counts", 0.5, 5000, SEEDS[0])
    return sbm.accuracy(truth, sbm.detect(graph, 4, features=words).labels)


def memory() -> Rows:
    runs = {n: isolated(_planted, n) for n in (25_000, 50_000, 100_000)}
    return [{"vertices": n, "accuracy": run[0], "peak GB": run[1]} for n, run in runs.items()]


if __name__ == "__main__":
    main(attributed, memory)
