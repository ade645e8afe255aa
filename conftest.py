"""Settings for the tests and for the examples in the package's docstrings."""

import os

import pytest

# Tests already run side by side, one process to a core.
for variable in "OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS":
    os.environ.setdefault(variable, "1")
# Tests of the limits must meet the same ones on every machine.
os.environ["SBM_NB_MEMORY"] = "8"


@pytest.fixture(autouse=True)
def examples_run_in_an_empty_folder(request, monkeypatch):
    if isinstance(request.node, pytest.DoctestItem):
        monkeypatch.chdir(request.getfixturevalue("tmp_path"))
