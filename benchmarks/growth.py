"""Every public job on five kinds of graph, and again on ten times the edges."""

import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import networkx as nx
import numpy as np
from harness import Rows, main, timed
from scipy import io, sparse

import sbm_nb as sbm
from sbm_nb.bp.messages import propagate
from sbm_nb.checks import Labels
from sbm_nb.models import adversaries
from sbm_nb.models.rounding import estimate_model
from sbm_nb.plots.style import to_png
from sbm_nb.sdp.boosting import boost
from sbm_nb.sdp.recovery import greedy_balls

K, SEED = 5, 303
MODEL = sbm.BlockModel.symmetric(K, degree=10, snr=3.5)
Sample = tuple[sbm.Graph, Labels]
Jobs = dict[str, Callable[[], object]]


def dense(edges: int) -> Sample:
    n = round(np.sqrt(10 * edges))
    return sbm.BlockModel.symmetric(K, degree=n / 5, snr=n / 40).sample(n, SEED)


def weighted(edges: int) -> Sample:
    graph, truth = MODEL.sample(edges // 5, SEED)
    tails, heads = graph.edges()
    weights = np.random.default_rng(SEED).lognormal(truth[tails] == truth[heads])
    return sbm.Graph.from_edges(tails, heads, len(truth), weights), truth


def many_components(edges: int) -> Sample:
    """A planted graph, and as many vertices again in pairs, paths and small trees."""
    graph, truth = MODEL.sample(edges // 5, SEED)
    dust = sbm.BlockModel([1], [[0.8]]).sample(len(truth), SEED)[0]
    order = np.random.default_rng(SEED).permutation(2 * len(truth))
    whole = sparse.block_diag([graph.adjacency, dust.adjacency], "csr")[order][:, order]
    return sbm.as_graph(whole), np.r_[truth, np.full(len(truth), -1)][order]


GRAPHS: dict[str, Callable[[int], Sample]] = {
    "sparse": lambda edges: MODEL.sample(edges // 5, SEED),
    "heavy-tailed": lambda edges: MODEL.sample(edges // 5, SEED, tail=2.2),
    "dense": dense,
    "weighted": weighted,
    "many components": many_components,
}


def detection_jobs(graph: sbm.Graph, truth: Labels, folder: Path) -> Jobs:
    jobs: Jobs = {name: partial(sbm.detect, graph, K, name) for name in sbm.METHODS}
    for name in "auto", "bethe", "sdp", "centered-svd":
        jobs[f"{name}, k not given"] = partial(sbm.detect, graph, method=name)
    pinned = np.flatnonzero(truth >= 0)[::20]
    known = dict(zip(np.asarray(graph.names)[pinned].tolist(), truth[pinned].tolist(), strict=True))
    labels = truth.clip(min=0)
    model, vectors = estimate_model(graph, labels, K), sbm.solve_sdp(graph, K).vectors
    return jobs | {
        "auto, 5% known": partial(sbm.detect, graph, K, known=known),
        "auto, warm start": partial(sbm.detect, graph, K, start=labels),
        "auto, model given": partial(sbm.detect, graph, model=model),
        "BlockModelClustering": partial(sbm.BlockModelClustering(K).fit, graph.adjacency),
        "structure_test, 19 draws": partial(sbm.structure_test, graph, draws=19),
        "solve_sdp": partial(sbm.solve_sdp, graph, K),
        "greedy_balls": partial(greedy_balls, vectors, len(truth) // K),
        "boost": partial(boost, graph, labels, K),
        "propagate": partial(propagate, graph, model),
    }


def editing_jobs(graph: sbm.Graph, truth: Labels, folder: Path) -> Jobs:
    sample, budget = (graph, truth.clip(min=0)), graph.n_edges // 20
    other = np.random.default_rng(SEED).integers(K, size=len(truth))
    edits = {
        adversaries.monotone_edits: (budget, budget),
        adversaries.random_outliers: (budget, budget),
        adversaries.plant_cliques: (budget // 500, 10),
        adversaries.add_hubs: (budget // 200, 100),
        adversaries.flip_weak_vertices: (budget,),
        adversaries.add_outlier_vertices: (budget // 100, 50),
    }
    jobs: Jobs = {edit.__name__: partial(edit, *sample, *size) for edit, size in edits.items()}
    for score in sbm.accuracy, sbm.overlap, sbm.mutual_information:
        jobs[score.__name__] = partial(score, truth, other)
    return jobs


def file_jobs(graph: sbm.Graph, truth: Labels, folder: Path) -> Jobs:
    jobs: Jobs = {}
    for suffix in "csv", "txt", "parquet", "graphml", "gexf", "gml":
        jobs[f"write {suffix}"] = partial(sbm.write_graph, graph, folder / f"graph.{suffix}")
        jobs[f"read {suffix}"] = partial(sbm.read_graph, folder / f"graph.{suffix}")
    network, table, result = graph.to_networkx(), graph.to_edge_frame(), sbm.detect(graph, K)
    writers: dict[str, Callable[[Path], object]] = {
        "csv.gz": lambda path: table.to_csv(path, index=False),
        "xlsx": lambda path: table.iloc[::10].to_excel(path, index=False),
        "adjlist": lambda path: nx.write_adjlist(network, path),
        "net": lambda path: nx.write_pajek(network, path),
        "mtx": lambda path: io.mmwrite(path, graph.adjacency),
        "npz": lambda path: sparse.save_npz(path, graph.adjacency),
        "mat": lambda path: io.savemat(path, {"A": graph.adjacency}),
    }
    for suffix, write in writers.items():
        write(folder / f"graph.{suffix}")
        name = f"read {suffix}" + ", a tenth of the edges" * (suffix == "xlsx")
        jobs[name] = partial(sbm.read_graph, folder / f"graph.{suffix}")
    return jobs | {
        "to_networkx": graph.to_networkx,
        "to_igraph": graph.to_igraph,
        "as_graph, networkx": partial(sbm.as_graph, network),
        "as_graph, igraph": partial(sbm.as_graph, graph.to_igraph()),
        "as_graph, pairs": partial(sbm.as_graph, list(network.edges)),
        "as_graph, DataFrame": partial(sbm.as_graph, table),
        "as_graph, matrix": partial(sbm.as_graph, graph.adjacency),
        "Result.to_frame": result.to_frame,
        "Result.summary": lambda: (str(result), result._repr_html_()),
        "Result.save": partial(result.save, folder / "groups.csv"),
        "Result.plot": lambda: to_png(result.plot()),
    }


def grow(make_jobs: Callable[[sbm.Graph, Labels, Path], Jobs], kinds: list[str]) -> Rows:
    """Seconds at 50,000 and 500,000 edges, after a smaller graph has loaded the code."""
    rows: Rows = []
    for kind in kinds:
        seconds: dict[str, list[float]] = {}
        for edges in 20_000, 50_000, 500_000:
            with tempfile.TemporaryDirectory() as folder:
                for name, job in make_jobs(*GRAPHS[kind](edges), Path(folder)).items():
                    first = timed(job)[1]
                    seconds.setdefault(name, []).append(timed(job, 2)[1] if first < 0.1 else first)
        for name, (_, small, large) in seconds.items():
            rows.append({"job": name, "graph": kind, "small": small, "large": large})
    return rows


def detection() -> Rows:
    return grow(detection_jobs, list(GRAPHS))


def editing() -> Rows:
    return grow(editing_jobs, list(GRAPHS))


def files() -> Rows:
    return grow(file_jobs, ["heavy-tailed", "weighted"])


if __name__ == "__main__":
    main(detection, editing, files)
