"""How long each live panel of each notebook takes to redraw.

Times are processor seconds over all threads, so they bound the wait on an idle machine.
`redraw` repeats the default setting. `slowest_step` moves each control one step from it,
which no cache has seen, and names the control that took longest.
"""

import os
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import nbformat
from harness import isolated, main

from sbm_nb.plots.panel import Panel

NOTEBOOKS = Path(__file__).resolve().parents[1] / "nbs"


def processor_seconds(action: Callable[[], object]) -> float:
    began = time.process_time()
    action()
    return round(time.process_time() - began, 3)


def one_step(control: Any) -> Any:
    """The value next to the control's present one."""
    if control.has_trait("options"):
        option = list(control.options)[(control.index + 1) % len(control.options)]
        return option[1] if isinstance(option, tuple) else option
    if control.has_trait("base"):
        return control.value * control.base**control.step
    if control.has_trait("step"):
        return control.value + control.step * (1 if control.value < control.max else -1)
    return not control.value


def time_panel(panel: Panel) -> dict[str, Any]:
    redraw = sorted(processor_seconds(panel.redraw) for _ in range(3))[1]
    steps = {}
    for name, control in panel.controls.items():
        start = control.value
        steps[name] = processor_seconds(partial(setattr, control, "value", one_step(control)))
        control.value = start
    slowest = max(steps, key=steps.__getitem__)
    return {"redraw": redraw, "slowest_step": steps[slowest], "control": slowest}


def time_notebook(path: Path) -> list[dict[str, Any]]:
    """Run a notebook as far as its last panel, and time each panel that a cell shows."""
    from IPython.core.interactiveshell import InteractiveShell
    from IPython.utils.capture import capture_output

    os.chdir(path.parent)
    shell, rows = InteractiveShell.instance(), []
    for source in cells_to_last_panel(path):
        with capture_output():
            outcome = shell.run_cell(source)
        outcome.raise_error()
        # By name, since the notebook that defines the class has a copy of its own.
        if type(panel := outcome.result).__name__ in ("Panel", "Dashboard"):
            name = getattr(panel.draw, "func", panel.draw).__name__
            where = path.relative_to(NOTEBOOKS).with_suffix("").as_posix()
            rows.append({"notebook": where, "panel": name, **time_panel(panel)})
    return rows


def cells_to_last_panel(path: Path) -> list[str]:
    cells = [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
    shown = [
        index
        for index, cell in enumerate(cells)
        if "Live panel" in str(cell.outputs) or "Panel(draw" in cell.source
    ]
    return [cell.source for cell in cells[: max(shown, default=-1) + 1]]


def redraws() -> list[dict[str, Any]]:
    paths = sorted(NOTEBOOKS.glob("[!._]*/*.ipynb"))
    return [
        row
        for path in paths
        if cells_to_last_panel(path)
        for row in isolated(time_notebook, path)[0]
    ]


if __name__ == "__main__":
    main(redraws)
