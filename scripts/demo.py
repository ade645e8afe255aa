"""Find the communities of a real graph and of a large planted one, and draw both."""

import sys
import time
from pathlib import Path

import sbm_nb as sbm
from sbm_nb.checks import Labels


def show(title: str, graph: sbm.Graph, truth: Labels, picture: Path) -> None:
    """Detect with nothing given, then compare with the truth."""
    print(f"\n{title}", flush=True)
    start = time.perf_counter()
    result = sbm.detect(graph, progress=True)
    seconds = time.perf_counter() - start
    result.plot().savefig(picture, dpi=130)
    print(result)
    print(f"Accuracy {sbm.accuracy(truth, result.labels):.3f} in {seconds:.1f} s; see {picture}")


def main(folder: Path) -> None:
    """Run both examples, with their pictures in `folder`."""
    folder.mkdir(exist_ok=True)
    show("Zachary's karate club", *sbm.load_dataset("karate"), folder / "karate.png")
    model = sbm.BlockModel.symmetric(k=4, degree=8, snr=2)
    show("Four planted groups", *model.sample(500_000, seed=0), folder / "planted.png")
    print(f"The best possible accuracy on this model is {sbm.optimal_accuracy(model):.3f}.")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
