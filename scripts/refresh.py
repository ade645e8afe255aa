"""Run the notebooks named on the command line, and store their outputs.

`jupyter execute` would do, but it cannot be told to leave out the state of the widgets.
"""

import os
import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient


def drop_repeated_stills(notebook: nbformat.NotebookNode) -> None:
    """A panel need not store its picture again when that is the figure last shown."""
    last = None
    for cell in notebook.cells:
        in_panel = False
        for output in list(cell.get("outputs", [])):
            data = output.get("data", {})
            in_panel |= data.get("text/plain", "").startswith("Live panel")
            if picture := data.get("image/png", "").strip():
                if in_panel and picture == last:
                    cell.outputs.remove(output)
                last = picture


def refresh(path: Path) -> None:
    """Replace the outputs of one notebook, if it runs to its end."""
    notebook = nbformat.read(path, as_version=4)
    notebook.metadata.pop("widgets", None)  # JupyterLab may have saved some
    NotebookClient(
        notebook,
        store_widget_state=False,
        record_timing=False,
        coalesce_streams=True,
        resources={"metadata": {"path": path.parent}},
    ).execute()
    drop_repeated_stills(notebook)
    nbformat.write(notebook, path)


if __name__ == "__main__":
    os.environ["SBM_NB_MEMORY"] = "8"  # stored refusals name the same limit on every machine
    for name in sys.argv[1:]:
        print(name, flush=True)
        refresh(Path(name))
