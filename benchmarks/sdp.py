"""The three solvers of the semidefinite program, and the two methods built on them."""

from typing import Any

from harness import isolated, main, timed

from sbm_nb.checks import Labels
from sbm_nb.graphs.graph import Graph
from sbm_nb.models.block_model import BlockModel
from sbm_nb.models.scores import accuracy
from sbm_nb.sdp.methods import sdp_boosted_partition, sdp_partition
from sbm_nb.sdp.relaxation import Solution, cut_size, cvxpy_gram
from sbm_nb.sdp.solve import solve_sdp

Row = dict[str, Any]
SEED = 11


def planted(n: int, k: int, degree: float, snr: float) -> tuple[Graph, Labels]:
    return BlockModel.symmetric(k, degree, snr).sample(n, seed=SEED, exact_sizes=True)


def describe(solution: Solution, seconds: float) -> Row:
    return {
        "solver": solution.solver,
        "seconds": round(seconds, 4),
        "iterations": solution.iterations,
        "converged": solution.converged,
        "cost": round(solution.cost, 2),
        "certified_gap_percent": None if solution.gap is None else round(100 * solution.gap, 3),
        "worst_violation": float(f"{max(solution.violations.values()):.1e}"),
    }


def solvers() -> list[Row]:
    """Each solver at 600 vertices (k = 3, degree 12, SNR 4), against cvxpy with SCS."""
    graph, _ = planted(600, 3, 12, 4)
    cvxpy_gram(planted(30, 3, 6, 2)[0], 3)  # imports and compilation are not timed
    solve_sdp(graph, 3)
    runs = [
        timed(lambda: solve_sdp(graph, 3, "factor"), repeats=3),
        timed(lambda: solve_sdp(graph, 3, "exact")),
        timed(lambda: solve_sdp(graph, 3, "cvxpy")),
    ]
    bound, reference = runs[1][0].lower_bound, runs[2][1]
    return [
        describe(solution, seconds)
        | {
            "percent_above_bound": round(100 * (solution.cost / bound - 1), 3),
            "times_faster_than_cvxpy": round(reference / seconds, 1),
        }
        for solution, seconds in runs
    ]


def solve_planted(solver: str, n: int, k: int, snr: float) -> Row:
    graph, truth = planted(n, k, 12, snr)
    solve_sdp(planted(60, 2, 6, 2)[0], 2)
    row = describe(*timed(lambda: solve_sdp(graph, k, solver)))
    return {"n": n, "k": k, "snr": snr} | row | {"planted_cut": cut_size(graph, truth)}


def large() -> list[Row]:
    """`exact` at 2,000 vertices and `factor` at a million, with the whole process's peak memory."""
    runs = [
        isolated(solve_planted, "exact", 2000, 3, 4),
        isolated(solve_planted, "factor", 1_000_000, 4, 3),
    ]
    return [row | {"peak_gigabytes": round(peak, 2)} for row, peak in runs]


def methods() -> list[Row]:
    """The methods `sdp` and `sdp-boosted` as the graph grows (k = 4, degree 8, SNR 2)."""
    sdp_boosted_partition(planted(60, 2, 6, 2)[0], 2)
    rows = []
    for n in 1000, 100_000, 1_000_000:
        graph, truth = planted(n, 4, 8, 2)
        for name, method in ("sdp", sdp_partition), ("sdp-boosted", sdp_boosted_partition):
            labels, seconds = timed(lambda method=method, graph=graph: method(graph, 4))
            score = round(accuracy(truth, labels), 3)
            rows.append({"n": n, "method": name, "accuracy": score, "seconds": round(seconds, 3)})
    return rows


if __name__ == "__main__":
    main(solvers, large, methods)
