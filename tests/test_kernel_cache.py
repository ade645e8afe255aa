"""Kernels run with nowhere to write, and never from a stale cache."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import sbm_nb

KERNEL = "from sbm_nb.kernels.cache import kernel\n"
FILES = {
    "constant.py": "STEP = 1\n",
    "callee.py": KERNEL + "from ..constant import STEP\n@kernel\ndef inner(x): return x + STEP\n",
    "caller.py": KERNEL + "from .callee import inner\n@kernel\ndef outer(x): return inner(x)\n",
}
CALL = "from sbm_nb.kernels.caller import outer; print(outer(10), len(outer.stats.cache_hits))"


@pytest.fixture
def install(tmp_path):
    """A copy of the package, with a kernel whose callee and constant are in other files."""
    package = tmp_path / "sbm_nb"
    ignore = shutil.ignore_patterns("__pycache__")
    shutil.copytree(Path(sbm_nb.__file__).parent, package, ignore=ignore)
    for name, text in FILES.items():
        (package / ("" if name == "constant.py" else "kernels") / name).write_text(text)
    (tmp_path / "temporary").mkdir()
    return package


def run(package, code):
    folder = package.parent
    env = {name: value for name, value in os.environ.items() if not name.startswith("NUMBA_")}
    env |= dict.fromkeys(["HOME", "XDG_CACHE_HOME"], str(folder / "home"))
    env |= {"PYTHONPATH": str(folder), "TMPDIR": str(folder / "temporary")}
    command = [sys.executable, "-B", "-W", "error", "-c", code]
    done = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def test_an_upgrade_of_only_a_callee_or_a_constant_takes_effect(install):
    assert run(install, CALL) == "11 0"
    (install / "cli.py").write_text("")
    assert run(install, CALL) == "11 1"
    (install / "kernels/callee.py").write_text(FILES["callee.py"].replace("x + ", "x - "))
    assert run(install, CALL) == "9 0"
    (install / "constant.py").write_text("STEP = 2\n")
    assert run(install, CALL) == "8 0"


def test_kernels_run_with_nowhere_to_write(install):
    # A file in a folder's place stops even root, whom permissions do not.
    for folder in [install, *install.glob("*/")]:
        (folder / "__pycache__").touch()
    (install.parent / "home").touch()
    before = set(install.parent.rglob("*"))
    code = (
        "import sbm_nb as sbm; sbm.detect; "
        "graph, _ = sbm.BlockModel([0.5, 0.5], [[9, 1], [1, 9]]).sample(100, seed=0); "
        f"print(graph.n_vertices); {CALL}"
    )
    assert run(install, code).split() == ["100", "11", "0"]
    assert set(install.parent.rglob("*")) == before


def test_other_packages_keep_numbas_own_cache(install):
    (install.parent / "other.py").write_text(
        "import numba\n@numba.njit(cache=True)\ndef one(): return 1\n"
    )
    run(install, "import other; other.one()")
    code = f"{CALL}; import other; other.one(); print(len(other.one.stats.cache_hits))"
    assert run(install, code).split() == ["11", "0", "1"]
