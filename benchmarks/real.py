"""The default method on real graphs: agreement with their labels, and confidence against refits."""

import numpy as np
from harness import Rows, main, timed
from labelled import labelled_graph
from peers import TOOLS

import sbm_nb as sbm
from sbm_nb.checks import Labels
from sbm_nb.models.scores import match_labels

SEEDS = range(3000, 3003)
CLASSIC = [
    *("karate", "dolphins", "polbooks", "football", "adjnoun", "polblogs", "email_eu_core"),
    *("cora", "eurosis", "lastfm_asia", "blogcatalog", "pubmed"),
]
FURTHER = [
    *("cora_databases", "cora_networking", "cora_learning", "cora_interaction"),
    *("news_2", "news_3", "news_5", "reed", "haverford"),
]
SYNTHETIC = ["gc_1000", "gc_5000", "lfr_1000"]


def kept_in_a_refit(result: sbm.Result, seed: int) -> np.ndarray:
    """Whether each vertex with an edge keeps its group, shuffled and with 5% of the edges gone."""
    graph, rng = result.graph, np.random.default_rng(seed + 1)
    place, linked = rng.permutation(graph.n_vertices), graph.degrees > 0
    ends = np.array(graph.edges())[:, rng.random(graph.n_edges) > 0.05]
    again = sbm.detect(sbm.Graph.from_edges(*place[ends], len(place)), seed=seed + 1).labels[place]
    return match_labels(result.labels[linked], again[linked]) == result.labels[linked]


def scores(graph: sbm.Graph, truth: Labels, seed: int) -> dict[str, float]:
    k = len(set(truth[truth >= 0]))
    free, seconds = timed(lambda: sbm.detect(graph, seed=seed))
    row = {"k": k, "accuracy": sbm.accuracy(truth, sbm.detect(graph, k, seed=seed).labels)}
    row["scikit-network"] = sbm.accuracy(truth, TOOLS["scikit-network"](graph, k)())
    row |= {"k chosen": free.k, "AMI": sbm.mutual_information(truth, free.labels)}
    row["seconds"] = seconds
    for name, tool in ("multilevel", "sbm_nb, multilevel"), ("Leiden", "Leiden"):
        labels, row[f"{name} seconds"] = timed(TOOLS[tool](graph, k), 3)
        row[f"{name} AMI"] = sbm.mutual_information(truth, labels)
    kept, confidence = kept_in_a_refit(free, seed), free.confidence[graph.degrees > 0]
    row |= {"confidence": confidence.mean(), "kept": kept.mean()}
    return row | {
        "sure": np.mean(confidence > 0.95),
        "sure and kept": np.mean(kept & (confidence > 0.95)),
    }


def graphs() -> Rows:
    rows: Rows = []
    for kind, names in ("classic", CLASSIC), ("further", FURTHER), ("synthetic", SYNTHETIC):
        for name in names:
            if labelled_graph(name, 0) is not None:
                runs = [scores(*labelled_graph(name, seed), seed) for seed in SEEDS]
                means = {key: np.mean([run[key] for run in runs]) for key in runs[0]}
                edges = labelled_graph(name, 0)[0].n_edges
                rows.append({"graph": name, "kind": kind, "edges": edges} | means)
    return rows


if __name__ == "__main__":
    main(graphs)
