"""Whether the default method is right: accuracy, calibration, choice of k, edits."""

from dataclasses import replace
from functools import partial

import networkx as nx
import numpy as np
from harness import Rows, main, timed
from peers import TOOLS

import sbm_nb as sbm
from sbm_nb.bp.learning import learn
from sbm_nb.bp.messages import Beliefs, Network, Parameters
from sbm_nb.checks import Labels
from sbm_nb.experiments.cases import random_block_model
from sbm_nb.experiments.dashboard import _FAMILIES
from sbm_nb.models.adversaries import add_hubs, monotone_edits, plant_cliques, random_outliers
from sbm_nb.models.scores import match_labels
from sbm_nb.trees.transition import EXAMPLES, scale_contrast

symmetric = sbm.BlockModel.symmetric
SEEDS = range(3000, 3500)  # none of these was used while the method was designed


def described(model: sbm.BlockModel, *words: str) -> tuple[str, sbm.BlockModel]:
    return ", ".join(
        [f"k {model.k}", f"degree {model.degree:.3g}", f"SNR {model.snr:.2g}", *words]
    ), model


def optimum() -> Rows:
    models = dict(
        [
            described(symmetric(2, 3, 1.5)),
            described(symmetric(4, 8, 1.5)),
            described(symmetric(4, 8, 2)),
            described(EXAMPLES["disassortative"], "disassortative"),
            described(EXAMPLES["asymmetric"], "asymmetric"),
            described(scale_contrast(EXAMPLES["asymmetric"], 1.5), "asymmetric"),
            described(symmetric(10, 20, 3)),
        ]
    )
    rows: Rows = []
    for name, model in models.items():
        runs = []
        for seed in SEEDS[:5]:
            graph, truth = model.sample(100_000, seed)
            result = sbm.detect(graph, model.k)
            right, sure = match_labels(truth, result.labels) == truth, result.confidence
            # Ties in confidence keep the vertices' own order, which is random.
            tenths = np.array_split(np.argsort(sure, kind="stable"), 10)
            gap = max(abs(right[tenth].mean() - sure[tenth].mean()) for tenth in tenths)
            runs.append((right.mean(), sure.mean(), gap))
        right, sure, gap = np.array(runs).T
        rows.append({"model": name, "optimum": sbm.optimal_accuracy(model)})
        rows[-1] |= {"accuracy": right.mean(), "worst of 5": right.min()}
        rows[-1] |= {"confidence": sure.mean(), "worst gap in a tenth": gap.max()}
    return rows


def erased_configuration(n: int, seed: int) -> sbm.Graph:
    """A heavy-tailed random graph that our own sampler did not draw."""
    degrees = 2 * (1.5 + 1.5 * np.random.default_rng(seed).pareto(1.5, n)).astype(int)
    return sbm.as_graph(nx.configuration_model(degrees.clip(max=n // 2 * 2 - 2), seed=seed))


def choosing_k() -> Rows:
    rows: Rows = []
    for k, degree, snr, sign in [(2, 5, 1.5, 1), (4, 8, 2, 1), (10, 20, 3, 1), (3, 12.5, 2, 0)]:
        model = symmetric(k, degree, snr, bool(sign))
        right = sum(sbm.detect(model.sample(20_000, seed)[0]).k == k for seed in SEEDS[:10])
        name, _ = described(model, *["disassortative"] * (not sign))
        rows.append({"graphs": name, "right k": right, "of": 10})
    noise = sbm.BlockModel([1], [[8]])
    nulls = {
        "random": lambda seed: noise.sample(20_000, seed)[0],
        "random, tail 2.5": lambda seed: noise.sample(20_000, seed, tail=2.5)[0],
        "configuration model, tail 2.5": lambda seed: erased_configuration(20_000, seed),
    }
    for name, draw in nulls.items():
        right = sum(sbm.detect(draw(seed)).k == 1 for seed in SEEDS[:20])
        rows.append({"graphs": name, "right k": right, "of": 20})
    rng = np.random.default_rng(SEEDS[0])
    for model in noise, symmetric(2, 8, 3), symmetric(4, 8, 3):
        graphs = (model.sample(20_000, seed, tail=rng.uniform(2.1, 2.3))[0] for seed in SEEDS[:20])
        right = sum(sbm.detect(graph).k == model.k for graph in graphs)
        rows.append({"graphs": described(model, "tail 2.1 to 2.3")[0], "right k": right, "of": 20})
    return rows


def significance() -> Rows:
    noise = sbm.BlockModel([1], [[6]])
    groups = {
        "random, 300 vertices": [noise.sample(300, seed)[0] for seed in SEEDS],
        "tail 2.5, 300 vertices": [noise.sample(300, seed, tail=2.5)[0] for seed in SEEDS],
        "k 2, degree 5, SNR 1.5, 20,000 vertices": [
            symmetric(2, 5, 1.5).sample(20_000, seed)[0] for seed in SEEDS[:3]
        ],
    }
    rows: Rows = []
    for name, graphs in groups.items():
        p, seconds = timed(lambda each=graphs: [sbm.structure_test(g).p_value for g in each])
        rows.append({"graphs": name, "count": len(p), "p at most 0.05": sum(x <= 0.05 for x in p)})
        rows[-1] |= {"p below 0.01": sum(x < 0.01 for x in p), "seconds each": seconds / len(p)}
    return rows


def edited() -> Rows:
    edits = {
        "none": lambda g, t: random_outliers(g, t),
        "10 cliques of 20 inside groups": lambda g, t: plant_cliques(
            g, t, 10, 20, "inside", seed=1
        ),
        "3 cliques of 100 inside groups": lambda g, t: plant_cliques(
            g, t, 3, 100, "inside", seed=1
        ),
        "50% more edges inside groups": lambda g, t: monotone_edits(g, t, 50_000, seed=1),
        "10 cliques of 20 anywhere": lambda g, t: plant_cliques(g, t, 10, 20, seed=1),
        "100 cliques of 10 anywhere": lambda g, t: plant_cliques(g, t, 100, 10, seed=1),
        "20 hubs with 200 neighbours": lambda g, t: add_hubs(g, t, 20, 200, seed=1),
        "3 hubs with 10,000 neighbours": lambda g, t: add_hubs(g, t, 3, 10_000, seed=1),
        "5% more edges between groups": lambda g, t: random_outliers(g, t, 5000, seed=1),
    }
    samples = [symmetric(4, 10, 3).sample(20_000, seed) for seed in SEEDS[:3]]
    rows: Rows = []
    for name, edit in edits.items():
        attacks = [edit(*sample) for sample in samples]
        rows.append({"edit": name})
        for tool in "sbm_nb", "sbm_nb, k not given", "scikit-network":
            scores = [sbm.accuracy(a.truth, TOOLS[tool](a.graph, 4)()) for a in attacks]
            rows[-1][tool] = min(scores)
    return rows


def against_the_optimum(name: str, models: list[sbm.BlockModel], tail: float | None = None) -> Rows:
    """Two rows, with k and without, for one graph of 20,000 vertices from each of `models`."""
    runs: dict[bool, list[tuple[float, ...]]] = {True: [], False: []}
    for model, seed in zip(models, SEEDS, strict=False):
        graph, truth = model.sample(20_000, seed, tail=tail)
        best = sbm.accuracy(truth, true_parameters(graph, model, truth, tail))
        for given, each in runs.items():
            result, seconds = timed(partial(sbm.detect, graph, model.k if given else None))
            right = sbm.accuracy(truth, result.labels)
            each.append((best - right, right, result.confidence.mean(), seconds))
    rows: Rows = []
    for given, each in runs.items():
        gap, right, sure, seconds = np.array(each).T
        rows.append({"models": name, "k given": given, "count": len(gap), "mean gap": gap.mean()})
        rows[-1] |= {"gaps over 0.05": np.sum(gap > 0.05), "accuracy": right.mean()}
        rows[-1] |= {"confidence": sure.mean(), "worst overconfidence": np.max(sure - right)}
        rows[-1]["seconds"] = seconds.mean()
    return rows


def true_parameters(
    graph: sbm.Graph, model: sbm.BlockModel, truth: Labels, tail: float | None
) -> Labels:
    """Belief propagation under the true model, from the truth. With a tail, degrees say nothing."""
    parameters = Parameters.from_model(model)
    parameters = parameters if tail is None else replace(parameters, degrees=None)
    return learn(
        Beliefs(Network(graph), model.k, truth), parameters, "fixed", tolerance=0.005
    ).labels


def random_models() -> Rows:
    return against_the_optimum("random", [random_block_model(seed) for seed in SEEDS[:100]])


def families() -> Rows:
    """The dashboard's families, at k from 2 to 8, degree from 5 to 20 and SNR from 1.3 to 4."""
    rows: Rows = []
    for name, family in _FAMILIES.items():
        rng, models = np.random.default_rng(SEEDS[0]), []
        while len(models) < 15:
            model = family(int(rng.integers(2, 9)), rng.uniform(5, 20), rng.uniform(1.3, 4))
            models += [model] * (model.snr >= 1.3)
        rows += against_the_optimum(name, models, 2.5 if name == "heavy tails" else None)
    return rows


if __name__ == "__main__":
    main(optimum, random_models, families, choosing_k, significance, edited)
