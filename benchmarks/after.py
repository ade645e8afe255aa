"""What a result offers after the partition, on real graphs: levels, links, samples and its model.

The links are measured on the folder that SBM_NB_LINKS names, whose files NAME.npz hold `edges`
and `n`. The rest is measured on the graphs that `labelled.py` describes.
"""

import os
from pathlib import Path

import numpy as np
from harness import Rows, main, timed
from labelled import labelled_graph
from sklearn.metrics import roc_auc_score

import sbm_nb as sbm

NINE = [
    "cora_databases", "cora_networking", "cora_learning", "cora_interaction",
    "news_2", "news_3", "news_5", "reed", "haverford",
]  # fmt: skip
SEED = 1


def levels() -> Rows:
    """The adjusted mutual information with the known classes, at the finest and the best level."""
    rows = []
    for name in NINE:
        if loaded := labelled_graph(name, SEED):
            result, known = sbm.detect(loaded[0], progress=False), loaded[1] >= 0
            scores = [
                sbm.mutual_information(loaded[1][known], result.cut(k).labels[known])
                for k in result.levels
            ]
            listed = " ".join(map(str, result.levels))
            rows.append(
                {"graph": name, "levels": listed, "finest": scores[-1], "best": max(scores)}
            )
    return rows


def links() -> Rows:
    """The AUC of a hidden tenth of the edges against as many absent pairs, over three splits."""
    rows = []
    for name in "usair", "celegans", "yeast", "power":
        path, areas = Path(os.environ.get("SBM_NB_LINKS", "."), f"{name}.npz"), []
        if not path.exists():
            continue
        stored, rng = np.load(path), np.random.default_rng(SEED)
        n, count = int(stored["n"]), len(stored["edges"]) // 10
        for _ in range(3):
            edges = rng.permutation(n)[rng.permutation(stored["edges"])]
            whole, pairs = sbm.Graph.from_edges(*edges.T, n), rng.integers(n, size=(2 * count, 2))
            absent = pairs[(whole.adjacency[*pairs.T] == 0) & (np.ptp(pairs, axis=1) > 0)][:count]
            result = sbm.detect(sbm.Graph.from_edges(*edges[count:].T, n), progress=False)
            chances = result.edge_probability(*np.concatenate([edges[:count], absent]).T)
            areas.append(roc_auc_score(np.arange(2 * count) < count, chances))
        rows.append({"graph": name, "auc": np.mean(areas)})
    return rows


def own_model() -> Rows:
    """The labels that a result's model gives again, the degrees of a sample, and the check."""
    rows = []
    for name in "reed", "haverford", "email_eu_core", "polblogs":
        if loaded := labelled_graph(name, SEED):
            graph = loaded[0]
            result = sbm.detect(graph, progress=False)
            table = result.check()
            same, other = (sbm.detect(graph, seed=seed, model=result.model) for seed in (0, 2))
            rows.append({
                "graph": name,
                "same_seed": np.mean(same.labels == result.labels),
                "other_seed": np.mean(other.labels == result.labels),
                "degree_correlation": np.corrcoef(graph.degrees, result.sample().degrees)[0, 1],
                "fails": ", ".join(table.index[~table.fits]),
            })  # fmt: skip
    return rows


def link_speed() -> Rows:
    """The seconds of `detect`, and of the first `predict_links` on its result, once compiled."""
    rows = []
    for n in 10_000, 1_000_000:
        graph, _ = sbm.BlockModel.symmetric(4, 10, 4).sample(n, SEED)
        result, fitting = timed(lambda graph=graph: sbm.detect(graph, progress=False))
        rows.append({"n": n, "detect": fitting, "predict_links": timed(result.predict_links)[1]})
    return rows[1:]


if __name__ == "__main__":
    main(levels, links, own_model, link_speed)
