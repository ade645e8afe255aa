"""Builds the book as a Quarto site in _docs/ from the stored outputs, and checks it.

    python scripts/site/build.py

Quarto comes from the command in $QUARTO, else from PATH, else from conda-forge through micromamba.
"""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

import nbformat
from check import faults
from nbformat.v4 import new_markdown_cell, new_raw_cell
from reference import public_symbols, reference_pages

import sbm_nb

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
CHAPTERS = {
    "0_start": "Start here",
    "1_models": "Block models",
    "2_spectral": "Spectral methods",
    "3_sdp": "The semidefinite program",
    "4_trees": "Trees",
    "5_bp": "Belief propagation",
    "6_search": "The default method",
    "7_networks": "Real networks",
    "8_experiments": "Experiments",
    "appendix_interfaces": "Appendix: interfaces",
    "appendix_io": "Appendix: files",
    "appendix_kernels": "Appendix: kernels",
    "appendix_plots": "Appendix: figures",
}
DIRECTIVE = re.compile(r"^#\s*\|\s*(\w+).*\n?", re.MULTILINE)
TITLE = re.compile(r"# (?P<title>.+)\n+(?:> (?P<subtitle>.+))?")
# Fenced code, headings and links are matched first, so that names inside them are left alone.
NAME = re.compile(
    r"```.*?```|^#[^\n]*|\[[^\]\n]*\]\([^)]*\)|`(?:sbm\.)?(\w+)(?:\(\))?`", re.S | re.M
)


def quarto() -> list[str]:
    """The command that runs Quarto."""
    if command := os.environ.get("QUARTO") or shutil.which("quarto") and "quarto":
        return shlex.split(command)
    if not shutil.which("micromamba"):
        sys.exit("The site needs Quarto (https://quarto.org), or micromamba to install it.")
    prefix = ["-p", str(ROOT / ".quarto-env")]
    if not (ROOT / ".quarto-env/bin/quarto").exists():
        create = ["micromamba", "create", "-qy", *prefix, "-c", "conda-forge", "quarto"]
        subprocess.run(create, check=True)
    return ["micromamba", "run", *prefix, "quarto"]


def code_cells(cell: Any) -> list[Any]:
    """A code cell as the site shows it: tests hidden, plumbing folded, and an anchor before it."""
    directives = set(DIRECTIVE.findall(cell.source))
    cell.source = DIRECTIVE.sub("", cell.source).strip()
    only_imports = not re.sub(r"(?m)^(from|import) [^(\n]*(\([^)]*\))?", "", cell.source).strip()
    before, after = [new_markdown_cell(f"::: {{#code-{cell.id}}}\n:::")], []
    if "hide" in directives or not cell.source:
        return before if directives & {"export", "exports"} else []
    if (only_imports and cell.source.count("\n") > 2) or directives & {"export", "exporti"}:
        names = re.findall(r"(?m)^(?:def|class) (\w+)", cell.source)
        summary = ", ".join(f"`{name}`" for name in names) or "Constants"
        if only_imports:
            summary = "Imports of the module" if directives else "Imports of this page"
        cell.source = f"#| code-fold: true\n#| code-summary: {json.dumps(summary)}\n{cell.source}"
    for output in list(cell.outputs):
        if (text := output.get("data", {}).get("text/plain", "")).startswith("Live panel"):
            cell.outputs.remove(output)
            after.append(new_markdown_cell(f"::: {{.live-panel}}\n{text}\n:::"))
    return [*before, cell, *after]


def stage_notebook(source: Path, target: Path, links: dict[str, str]) -> None:
    """Write a notebook ready for Quarto, with each of the package's names linked to its cell."""
    notebook = nbformat.read(source, 4)
    if not (heading := TITLE.match(first := notebook.cells[0].source + "\n")):
        sys.exit(f"{source} must begin with a title")
    notebook.cells[0].source = first[heading.end() :]
    front = "".join(f"{key}: {json.dumps(text)}\n" for key, text in heading.groupdict("").items())
    elsewhere = {name: to for name, to in links.items() if f"/{source.name}#" not in to}
    cells = [new_raw_cell(f"---\n{front}---")]
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = NAME.sub(
                lambda m: f"[{m[0]}]({elsewhere[m[1]]})" if m[1] in elsewhere else m[0], cell.source
            )
        cells += code_cells(cell) if cell.cell_type == "code" else [cell]
    notebook.cells = cells
    target.parent.mkdir(exist_ok=True)
    nbformat.write(notebook, target)


def stage(folder: Path) -> None:
    """Fill `folder` with a Quarto project: the notebooks, the reference and the sidebar."""
    symbols, top_level = public_symbols(ROOT / "sbm_nb"), list(sbm_nb.__all__)
    uses = Counter(symbol.node.name for symbol in symbols)
    links = {
        name: symbol.link
        for symbol in symbols
        # A plain word in backticks is as likely to be an argument or a method's name.
        if uses[name := symbol.node.name] == 1 and (not name.isalpha() or name in top_level)
    }
    notebooks = [file.relative_to(ROOT / "nbs") for file in sorted(ROOT.glob("nbs/**/*.ipynb"))]
    notebooks = [file for file in notebooks if ".ipynb_checkpoints" not in file.parts]
    for file in notebooks:
        stage_notebook(ROOT / "nbs" / file, folder / file, links)
    pages = reference_pages(symbols, top_level)
    (folder / "reference").mkdir()
    for name, text in pages.items():
        (folder / "reference" / name).write_text(text, encoding="utf-8")

    sections: dict[str, list[str]] = {}
    for file in notebooks:
        if file.stem != "index":
            sections.setdefault(CHAPTERS[file.parts[0]], []).append(file.as_posix())
    sections["API reference"] = [f"reference/{name}" for name in pages]
    contents = [{"section": title, "contents": files} for title, files in sections.items()]
    sidebar = {"website": {"sidebar": {"contents": contents}}}
    (folder / "sidebar.yml").write_text(json.dumps(sidebar), encoding="utf-8")
    for name in ("_quarto.yml", "equations.lua", "styles.css"):
        shutil.copy(HERE / name, folder)


def main() -> None:
    site = ROOT / "_docs"
    with tempfile.TemporaryDirectory() as folder:
        stage(Path(folder))
        subprocess.run([*quarto(), "render", folder, "--no-execute"], check=True)
        shutil.rmtree(site, ignore_errors=True)
        shutil.copytree(Path(folder) / "_site", site)
    if found := faults(site):
        sys.exit("\n".join(found))
    print(f"{len(list(site.rglob('*.html')))} pages in {site}, with every link and formula whole")


if __name__ == "__main__":
    main()
