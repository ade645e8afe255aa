"""The package offers few names, and documents in full those that users call."""

import ast
import inspect
import re
from importlib import import_module

from book import NOTEBOOKS, ROOT, cells

import sbm_nb

# A reader of the papers may call any function or class of these.
FOR_READERS = {"models", "spectral", "sdp", "trees", "bp", "experiments"}
MODULES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts): ast.parse(path.read_bytes())
    for path in ROOT.glob("sbm_nb/**/[!_]*.py")
}


def what_users_call():
    """Each function and class of `sbm_nb` itself, and their public methods and properties."""
    for name in sbm_nb.__all__:
        if callable(thing := getattr(sbm_nb, name)):
            yield name, thing
        for owner in inspect.getmro(thing) if inspect.isclass(thing) else []:
            for member, value in vars(owner).items():
                home = getattr(value, "__module__", None) or owner.__module__
                ours = owner.__module__.startswith("sbm_nb") and not home.startswith("sklearn")
                if ours and not member.startswith("_") and is_method_or_property(value):
                    yield f"{name}.{member}", getattr(thing, member)


def is_method_or_property(value):
    return hasattr(value, "__get__") and not inspect.ismemberdescriptor(value)


def gaps(thing):
    """What the numpydoc docstring of `thing` lacks. A property needs only a line."""
    if not thing.__doc__:
        return ["a docstring"]
    if not callable(thing):
        return []
    parts = re.split(r"(?m)^(\w[\w ]*)\n-{3,}\n", inspect.cleandoc(thing.__doc__))
    section = dict(zip(parts[1::2], parts[2::2], strict=True))
    lacking = [] if ">>>" in section.get("Examples", "") else ["an example"]
    if inspect.isclass(thing) and issubclass(thing, Exception):
        return lacking
    listed = "\n".join(section.get(title, "") for title in ("Parameters", "Attributes"))
    named = re.findall(r"\w+", " ".join(re.findall(r"(?m)^[\w*][^:\n]*", listed)))
    signature = inspect.signature(thing)
    lacking += [
        name for name in signature.parameters if name not in [*named, "self"] and name[0] != "_"
    ]
    gives = signature.return_annotation not in (None, "None", signature.empty)
    if gives and not hasattr(thing, "__wrapped__") and not section.keys() & {"Returns", "Yields"}:
        lacking.append("what it returns")
    return lacking


def test_what_users_call_is_documented():
    found = {name: gaps(thing) for name, thing in what_users_call()}
    assert {"detect", "BlockModel.symmetric", "BlockModel.snr"} < found.keys()
    lacking = {n: gap for n, gap in found.items() if gap}
    assert not lacking, f"these docstrings lack: {lacking}"


def test_gaps_in_a_docstring_are_seen():
    def half(n, seed) -> int:
        """Half.

        Parameters
        ----------
        n : int
            Needs no seed.
        """

    assert gaps(half) == ["an example", "seed", "what it returns"]


def borrowed_names():
    """Each name that a module, notebook or script imports, or reads as an attribute."""
    code = [cell.source for path in NOTEBOOKS for cell in cells(path) if cell.cell_type == "code"]
    code += [path.read_text("utf-8") for path in ROOT.glob("[bs]*/*.py")]  # benchmarks, scripts
    return {
        node.name if isinstance(node, ast.alias) else node.attr
        for source in code
        for node in ast.walk(ast.parse(re.sub(r"(?m)^[%!].*", "", source)))
        if isinstance(node, ast.alias | ast.Attribute)
    }


def in_public_signatures(tree):
    """The types that a module's public functions and fields are declared with."""
    names = set()
    for node in tree.body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef) and not node.name.startswith("_"):
            for part in ast.walk(node):
                declared = getattr(part, "annotation", None) or getattr(part, "returns", None)
                names |= set(re.findall(r"\w+", ast.unparse(declared) if declared else ""))
    return names


def test_each_public_name_serves_someone_outside_its_module():
    borrowed, idle = borrowed_names() | {"main"}, []
    for module, tree in MODULES.items():
        defined = [node for node in tree.body if isinstance(node, ast.FunctionDef | ast.ClassDef)]
        for_readers = {node.name for node in defined if module.split(".")[1] in FOR_READERS}
        needed = borrowed | for_readers | in_public_signatures(tree)
        idle += [f"{module}.{n}" for n in import_module(module).__all__ if n not in needed]
    assert not idle, "begin these names with an underscore: " + " ".join(idle)
