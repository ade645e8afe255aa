"""Take away each start, move and rule of the default method, and see which case suffers most."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from functools import cache, partial
from typing import Any
from unittest.mock import patch

import networkx as nx
import numpy as np
from harness import Rows, main
from labelled import labelled_graph
from lfr import lfr_graph

import sbm_nb as sbm
from sbm_nb.checks import Labels
from sbm_nb.experiments.cases import CASES, random_block_model
from sbm_nb.experiments.dashboard import _FAMILIES
from sbm_nb.experiments.trials import Trial
from sbm_nb.models.adversaries import add_hubs, plant_cliques
from sbm_nb.models.sampling import sample_edges
from sbm_nb.search.loop import MOVES, STARTS

symmetric = sbm.BlockModel.symmetric
Sample = tuple[sbm.Graph, Labels]


def attacked(edit: Callable[..., Any], *sizes: int) -> Sample:
    attack = edit(*symmetric(4, 10, 3).sample(5000, 0), *sizes, seed=0)
    return attack.graph, attack.truth


def with_edges(sample: Sample, extra: Any, more: int = 0) -> Sample:
    graph, truth = sample
    edited = sbm.Graph.from_edges(*np.hstack([graph.edges(), extra]), graph.n_vertices + more)
    return edited, np.append(truth, [-1] * more).astype(int)


def dense_core() -> Sample:
    sample = symmetric(4, 10, 3).sample(5000, 0)
    core = np.flatnonzero(sample[1] == 0)[:400]
    return with_edges(sample, np.random.default_rng(0).choice(core, (2, 6000)))


def hard_lfr() -> Sample:
    sizes = {"max_degree": 50, "min_community": 20, "max_community": 100}
    network = nx.LFR_benchmark_graph(1000, 2.5, 1.5, 0.5, average_degree=15, seed=1, **sizes)
    return sbm.as_graph(network), np.array([min(network.nodes[v]["community"]) for v in network])


def random_model(seed: int, n: int = 10_000) -> Sample:
    return random_block_model(seed).sample(n, seed)


def blocks(sizes: list[int], probabilities: Any) -> Sample:
    truth = np.repeat(np.arange(len(sizes)), sizes)
    return sample_edges(truth, probabilities, 0), truth


SAMPLES: dict[str, Callable[[], Sample | None]] = {
    **{name: partial(CASES[name], 0, 1 if name == "triangles" else 0.7) for name in CASES},
    **{f"random model {seed}": partial(random_model, seed) for seed in (9, 25, 27)},
    **{f"small random model {seed}": partial(random_model, seed, 2000) for seed in (9, 10, 16)},
    "symmetric": lambda: symmetric(4, 8, 2).sample(5000, 0),
    "40 faint groups": lambda: symmetric(40, 16, 2.5).sample(3000, 0),
    "unequal groups": lambda: _FAMILIES["unequal groups"](3, 10, 1.5).sample(10_000, 0),
    "colouring near the threshold": lambda: symmetric(3, 10, 1.25, False).sample(10_000, 3),
    "heavy tail": lambda: Trial(symmetric(3, 10, 3), 3000, tail=2.5, seed=0).draw(),
    "four small groups": partial(blocks, [12] * 4, 0.08 + 0.5 * np.eye(4)),
    "cliques beside sparse groups": partial(
        blocks, [500] * 2 + [10] * 10, 0.0005 + np.diag([0.016] * 2 + [0.999] * 10)
    ),
    "LFR, mixing 0.65": partial(lfr_graph, 10_000, 0.65),
    "heavy tail, no groups": lambda: sbm.BlockModel([1], [[8]]).sample(5000, 0, tail=2.1),
    "nearly complete": lambda: sbm.BlockModel([0.6, 0.4], 270 + 25 * np.eye(2)).sample(300, 0),
    "LFR, mixing 0.5": hard_lfr,
    "planted cliques": partial(attacked, plant_cliques, 10, 20),
    "5 large hubs": partial(attacked, add_hubs, 5, 2500),
    "100 small hubs": partial(attacked, add_hubs, 100, 150),
    "dense core": dense_core,
    "karate": lambda: sbm.load_dataset("karate"),
    "karate and its coach": lambda: with_edges(
        sbm.load_dataset("karate"), [range(34), [34] * 34], 1
    ),
    **{name: partial(labelled_graph, name, 0) for name in ("polblogs", "news_2", "reed")},
}
K_GIVEN = "heavy tail", "news_2", "reed", "5 large hubs"


def measures() -> dict[str, float]:
    """The accuracy on each case, with k chosen or given, and the calibration on random models."""
    found, errors, settled = {}, [], []
    for name in SAMPLES:
        if (sample := drawn(name)) is None:
            continue
        graph, truth = sample
        result = sbm.detect(graph)
        found[name] = sbm.accuracy(truth, result.labels)
        if name.startswith("LFR"):
            found[f"{name}, true k over k"] = min(len(set(truth)) / result.k, 1)
        settled.append(result.converged)
        errors += [result.confidence.mean() - found[name]] * name.startswith("random")
        if name in K_GIVEN:
            given = sbm.detect(graph, len(set(truth[truth >= 0])))
            found[f"{name}, k given"] = sbm.accuracy(truth, given.labels)
    found["the share of all cases that converge"] = np.mean(settled)
    return found | {"1 - overconfidence on the random models": 1 - abs(np.mean(errors))}


@cache
def drawn(name: str) -> Sample | None:
    return SAMPLES[name]()


@contextmanager
def left_out(name: str) -> Iterator[None]:
    """Without the start or move of this name, wherever it is used."""
    lists = [(each, each.copy()) for each in (STARTS, MOVES)]
    for each, whole in lists:
        each[:] = [proposer for proposer in whole if proposer.__name__ != name]
    with patch(f"sbm_nb.search.default.{name}", lambda *_: iter([]), create=True):
        yield
    for each, whole in lists:
        each[:] = whole


def setting(target: str, value: Any) -> Callable[[], AbstractContextManager[Any]]:
    return partial(patch, f"sbm_nb.{target}", value)


ABLATIONS = {
    **{each.__name__: partial(left_out, each.__name__) for each in [*STARTS, *MOVES]},
    "blind tries": setting("search.starts._SPECULATIVE_EDGES", 0),
    "distrust of cliques": setting("search.trust._clique_halvings", lambda *_: None),
    "cliques must lie on top": setting("search.trust._ON_TOP", 0),
    "distrust of a vertex joined to all": setting("search.trust._EGO", 2),
    "saturated hubs": setting("search.trust._SATURATED", np.inf),
    "groups of hubs": setting("search.dense_spots._hub_groups", lambda f: np.zeros(f.k, bool)),
    "dense cores": setting("search.dense_spots._is_core_of", lambda *_: False),
    "a dense spot must gain a fifth": setting("search.loop._SPOT_GAIN", 0),
    "light penalty for plain models": setting("bp.learning.PLAIN_PENALTY", 5.5),
    "every numbering counts": setting("bp.learning._distinct_groups", lambda _: 0),
    "penalty for swinging": setting("bp.learning._SWINGING", 1e9),
    "damping": setting("bp.learning._swings", lambda *_: False),
    "going on along a ridge": setting("bp.learning._rising", lambda *_: False),
    "momentum": setting("bp.learning._ahead", lambda now, *_: replace(now)),
    "averaging over finer fits": setting("search.answers._TEMPERATURE", 1e-3),
    "early vote on graphs unlike the model": setting(
        "search.default._unlike_model", lambda *_: False
    ),
    "a rival overrules the vote": setting("search.default._RIVAL", 0),
    "main level": setting("search.merging.Merges.main_level", lambda self, *_, **__: self.k),
    "SDP start of the refits": setting("search.refits.DENSE_GROUPS", 0),
}


def table() -> Rows:
    whole = measures()
    rows: Rows = []
    for name, ablation in ABLATIONS.items():
        with ablation():
            without = measures()
        case = max(whole, key=lambda case: whole[case] - without[case])
        rows.append(
            {
                "without": name,
                "case": case if without[case] < whole[case] else "none",
                "with it": whole[case],
            }
        )
        rows[-1]["without it"] = without[case]
    return rows


if __name__ == "__main__":
    main(table)
