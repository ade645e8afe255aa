"""Builds the book as a Quarto site in _docs/ from the stored outputs, and checks it.

    python scripts/site/build.py

Quarto comes from the command in $QUARTO, else from PATH, else from conda-forge through micromamba.
"""

import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from browse import CHROMIUM, browser_faults
from check import faults
from pages import stage_notebook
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


def stage(folder: Path) -> None:
    """Fill `folder` with a Quarto project: the notebooks, the reference and the sidebar."""
    symbols = public_symbols(ROOT / "sbm_nb")
    uses = Counter(symbol.name for symbol in symbols)
    links = {
        name: symbol.link
        for symbol in symbols
        # A plain word in backticks is as likely to be an argument or a method's name.
        if uses[name := symbol.name] == 1 and (not name.isalpha() or name in sbm_nb.__all__)
    }
    notebooks = [file.relative_to(ROOT / "nbs") for file in sorted(ROOT.glob("nbs/**/*.ipynb"))]
    notebooks = [file for file in notebooks if ".ipynb_checkpoints" not in file.parts]
    for file in notebooks:
        stage_notebook(ROOT / "nbs", file, folder, links)
    pages = reference_pages(symbols)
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
    for name in ("_quarto.yml", "book.lua", "styles.scss"):
        shutil.copy(HERE / name, folder)


def main() -> None:
    site = ROOT / "_docs"
    with tempfile.TemporaryDirectory() as folder:
        stage(Path(folder))
        subprocess.run([*quarto(), "render", folder, "--no-execute"], check=True)
        shutil.rmtree(site, ignore_errors=True)
        shutil.copytree(Path(folder) / "_site", site)
    if not CHROMIUM:
        print("Widths and hosts are not checked, since chromium is not on PATH.")
    if found := faults(site) + (browser_faults(site) if CHROMIUM else []):
        sys.exit("\n".join(found))
    print(f"{len(list(site.rglob('*.html')))} pages in {site}, with every link and formula whole")


if __name__ == "__main__":
    main()
