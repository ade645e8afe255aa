"""Turns a stored notebook into the one that Quarto shows."""

import json
import re
import sys
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import nbformat
from nbformat.v4 import new_markdown_cell, new_raw_cell

DIRECTIVE = re.compile(r"^#\s*\|\s*(\w+).*\n?", re.MULTILINE)
TITLE = re.compile(r"# (?P<title>.+)\n+(?:> (?P<subtitle>.+))?")
# Fenced code is matched first and left alone, and so is a name inside a heading or a link.
MARKUP = re.compile(
    r"```.*?```|^#+ (?P<heading>[^\n]*)|(?P<link>\[[^\]\[]*\]\([^)]*\))"
    r"|`(?:sbm\.)?(?P<name>\w+)(?:\(\))?`",
    re.S | re.M,
)
TO_SECTION = re.compile(r"(\]\((?:[\w./-]+\.ipynb)?#)([^)]+)")
STAND_IN = """::: {{.live-panel {kind}}}
![](data:image/png;base64,{picture}){{fig-alt="The figure of this panel"}}

**Live panel** with the controls {controls}. To move them, run this in a copy of the repository,
and choose Run > Run All Cells:

```sh
make lab PAGE={page}
```
:::"""


def anchor(section: str) -> str:
    """One spelling for a heading's text and for JupyterLab's anchor of it."""
    return "s-" + re.sub(r"[\W_]+", "-", unquote(section).lower()).strip("-")


def prose(text: str, links: dict[str, str], anchors: set[str]) -> str:
    """Markdown with its section links translated, and the package's names linked to their cells."""

    def translate(match: re.Match[str]) -> str:
        if match["heading"] and (name := anchor(match["heading"])) not in anchors:
            anchors.add(name)
            return f"{match[0]} {{#{name}}}"
        if match["link"]:
            return TO_SECTION.sub(lambda link: link[1] + anchor(link[2]), match[0])
        return f"[{match[0]}]({links[match['name']]})" if match["name"] in links else match[0]

    return MARKUP.sub(translate, text)


def code_cells(cell: Any) -> list[Any]:
    """A code cell as the site shows it: tests hidden, plumbing and solutions folded."""
    directives = set(DIRECTIVE.findall(cell.source))
    cell.source = DIRECTIVE.sub("", cell.source).strip()
    only_imports = not re.sub(r"(?m)^(from|import) [^(\n]*(\([^)]*\))?", "", cell.source).strip()
    target = new_markdown_cell(f"::: {{#code-{cell.id}}}\n:::")
    if "hide" in directives or not cell.source:
        return [target] if directives & {"export", "exports"} else []
    for output in cell.outputs:
        # Quarto takes any HTML output for a widget, and would fetch jQuery to run it.
        if html := output.get("data", {}).get("text/html"):
            output.data = {"text/markdown": f"```{{=html}}\n{html}\n```"}
    if cell.source.startswith("# Solution"):
        cell.source = cell.source.removeprefix("# Solution\n")
        fold, end = "<details><summary>Solution</summary>", "</details>"
        return [new_markdown_cell(fold), cell, new_markdown_cell(end)]
    if (only_imports and cell.source.count("\n") > 2) or directives & {"export", "exporti"}:
        names = re.findall(r"(?m)^(?:def|class) (\w+)", cell.source)
        summary = ", ".join(f"`{name}`" for name in names) or "Constants"
        if only_imports:
            summary = "Imports of the module" if directives else "Imports of this page"
        cell.source = f"#| code-fold: true\n#| code-summary: {json.dumps(summary)}\n{cell.source}"
    return [target, cell]


def stand_ins(cell: Any, page: str, pictures: list[str]) -> list[Any]:
    """Take a cell's panels out of its outputs, and return what stands in for them.

    A panel's picture follows it, or else is the last of the notebook's `pictures` so far.
    """
    kept, panels = [], []
    for output in cell.outputs:
        data = output.get("data", {})
        if picture := "".join(data.get("image/png", "").split()):
            pictures.append(picture)
        if named := re.match(r"Live panel \((.*?)\)", data.get("text/plain", "")):
            controls = re.sub(r"\w+", r"`\g<0>`", named[1])
            panels.append({"controls": controls, "picture": pictures[-1], "kind": ".repeated"})
        elif picture and panels:
            panels[-1] |= {"picture": picture, "kind": ""}
        else:
            kept.append(output)
    cell.outputs = kept
    return [new_markdown_cell(STAND_IN.format(page=page, **panel)) for panel in panels]


def stage_notebook(book: Path, page: Path, folder: Path, links: dict[str, str]) -> None:
    """Write the notebook `page` of the `book` into `folder`, ready for Quarto."""
    notebook = nbformat.read(book / page, 4)
    if not (heading := TITLE.match(first := notebook.cells[0].source + "\n")):
        sys.exit(f"{page} must begin with a title")
    notebook.cells[0].source = first[heading.end() :]
    front = "".join(f"{key}: {json.dumps(text)}\n" for key, text in heading.groupdict("").items())
    elsewhere = {name: to for name, to in links.items() if f"/{page.as_posix()}#" not in to}
    anchors, pictures = {top := anchor(heading["title"])}, [""]
    cells = [new_raw_cell(f"---\n{front}---"), new_markdown_cell(f"::: {{#{top}}}\n:::")]
    for cell in notebook.cells:
        if cell.cell_type == "code":
            panels = stand_ins(cell, page.as_posix(), pictures)
            cells += [*code_cells(cell), *panels]
        else:
            cell.source = prose(cell.source, elsewhere, anchors)
            cells.append(cell)
    notebook.cells = cells
    (folder / page).parent.mkdir(exist_ok=True)
    nbformat.write(notebook, folder / page)
