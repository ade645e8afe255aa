"""The API reference, which quartodoc writes from the docstrings."""

import ast
import inspect
import re
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from itertools import groupby
from pathlib import Path

import griffe
from quartodoc import MdRenderer, layout
from quartodoc.builder.blueprint import BlueprintTransformer

import sbm_nb

READER = BlueprintTransformer()  # one for all names, so that the package is parsed once
CELL_MARK = re.compile(r"^# %% \S*?nbs/(\S+\.ipynb) #(\S+)$", re.MULTILINE)


@dataclass(frozen=True)
class Symbol:
    """A public name, and a link to the notebook cell that defines it."""

    module: str
    name: str
    link: str


def _documented_names(code: str) -> list[str]:
    """Public functions and classes, and the tables that `sbm_nb` itself offers."""
    names = []
    for node in ast.parse(code).body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef) and not node.name.startswith("_"):
            names.append(node.name)
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            target = ast.unparse(node.targets[0] if isinstance(node, ast.Assign) else node.target)
            names += [target] if target in sbm_nb.__all__ else []
    return names


def public_symbols(package: Path) -> list[Symbol]:
    """Every public definition of the package, in reading order."""
    symbols = []
    for file in package.rglob("[!_]*.py"):
        module = ".".join(file.relative_to(package.parent).with_suffix("").parts)
        pieces = CELL_MARK.split(file.read_text(encoding="utf-8"))
        for notebook, cell, code in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
            link = f"/{notebook}#code-{cell}"
            symbols += [Symbol(module, name, link) for name in _documented_names(code)]
    return sorted(symbols, key=lambda symbol: symbol.link.partition("#")[0])


class Renderer(MdRenderer):
    """quartodoc's own, but it knows two more sections and shows how a method is called."""

    style = "sbm_nb"

    def render(self, el):
        if isinstance(el, griffe.DocstringSectionWarns | griffe.DocstringSectionYields):
            rows = [
                griffe.DocstringRaise(description=row.description, annotation=row.annotation)
                for row in el.value
            ]
            el = griffe.DocstringSectionRaises(rows)  # the heading is already written
        return super().render(el)

    def signature(self, el, *source):
        text = super().signature(el, *source)
        if isinstance(el, layout.DocFunction) and el.obj.parent.is_class:
            owner = el.obj.parent.name
            caller = owner if el.obj.labels & {"classmethod", "staticmethod"} else owner.lower()
            return re.sub(r"[\w.]+\(", f"{caller}.{el.obj.name}(", text, count=1)
        return text


def _properties(thing: type) -> str:
    """quartodoc leaves these out of a class whose docstring lists its fields."""
    found = inspect.getmembers(thing, lambda member: isinstance(member, property | cached_property))
    items = [
        f"`{name}`\n:   {' '.join(inspect.getdoc(member).split())}\n\n"
        for name, member in found
        if member.__doc__ and not name.startswith("_")
    ]
    return "\n\n##### Properties {.doc-section}\n\n" + "".join(items) if items else ""


def _entry(symbol: Symbol, level: int) -> str:
    thing = getattr(import_module(symbol.module), symbol.name)
    is_class = isinstance(thing, type)
    request = layout.Auto(
        name=f"{symbol.module}:{symbol.name}",
        signature_name="short",
        include_attributes=False,
        include_inherited=is_class and thing.__base__.__module__.startswith("sbm_nb"),
    )
    renderer = Renderer(header_level=level, table_style="description-list")
    heading, _, body = renderer.render(READER.visit(request)).partition("\n")
    if isinstance(thing, dict):
        body = f"\nA dictionary with the keys {', '.join(f'`{key}`' for key in thing)}.\n"
    # Sections of a docstring stay out of the table of contents, and a bare type needs no colon.
    body = re.sub(r"(?m)^##+ (?=.*\{\.doc-section)", "##### ", body)
    body = re.sub(r"<code>(\[\]\S+ )?\[:\]\S+ ", "<code>", body)
    own, *methods = re.split(r"(?m)^(?=##+ Methods$)", body)
    heading = re.sub(r" \S+", f" [{symbol.name}]({symbol.link})", heading, count=1)
    return "\n".join([heading, own, _properties(thing) if is_class else "", *methods])


def reference_pages(symbols: list[Symbol]) -> dict[str, str]:
    """The text of each page by file name: the names of `sbm_nb` itself, then each sub-package."""
    intro = "Each name links to the cell that defines it, in the chapter that explains it."
    on_top = [
        symbol
        for symbol in symbols
        if getattr(sbm_nb, symbol.name, None) is getattr(import_module(symbol.module), symbol.name)
    ]
    entries = [_entry(symbol, 2) for symbol in sorted(on_top, key=lambda s: s.name.lower())]
    pages = {"index.qmd": ["---\ntitle: sbm_nb\n---", f"`import sbm_nb as sbm`. {intro}", *entries]}
    for module, members in groupby(symbols, lambda symbol: symbol.module):
        part = module.split(".")[1]
        page = pages.setdefault(f"{part}.qmd", [f"---\ntitle: sbm_nb.{part}\n---", intro])
        page += [f"## {module}", *(_entry(symbol, 3) for symbol in members)]
    return {name: "\n\n".join(parts) + "\n" for name, parts in pages.items()}
