"""The package imports in one direction, wherever an import stands."""

import ast
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

ROOT = Path(__file__).parent.parent
LOWEST_FIRST = [
    "checks", "kernels", "graphs", "io", "models", "plots", "spectral", "sdp", "trees", "bp",
    "search", "detection", "experiments", "cli",
]  # fmt: skip
MAY_REACH_UP = {"Graph", "BlockModel", "Result"}
SOURCES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts): path.read_text(encoding="utf-8")
    for path in ROOT.glob("sbm_nb/**/*.py")
    if path.stem not in ("__init__", "_modidx")
}


def is_one_line_method(node):
    """Whether a method holds one simple statement, beside its docstring and imports."""
    if not isinstance(node, ast.FunctionDef):
        return False
    body = node.body[1:] if ast.get_docstring(node) else node.body
    statements = [part for part in body if not isinstance(part, ast.Import | ast.ImportFrom)]
    return len(statements) == 1 and isinstance(statements[0], ast.Return | ast.Expr)


def imports(module, source):
    """What `source` imports of the package; "sbm_nb" stands for the top-level names."""
    tree, names = ast.parse(source), set()
    for node in ast.walk(tree):
        if isinstance(node, ast.ClassDef) and node.name in MAY_REACH_UP:
            node.body = [part for part in node.body if not is_one_line_method(part)]
    package = module.rpartition(".")[0]
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            base = resolve_name("." * node.level + (node.module or ""), package)
            members = [f"{base}.{alias.name}" for alias in node.names]
            names |= {member if member in SOURCES else base for member in members}
        elif isinstance(node, ast.Call) and ast.unparse(node.func).endswith("import_module"):
            assert isinstance(node.args[0], ast.Constant), f"{module} computes a module's name"
            names.add(resolve_name(node.args[0].value, package))
    return {name for name in names if name.split(".")[0] == "sbm_nb"}


def layer(module):
    """The top-level names come from every package, so they stand with the command line."""
    return LOWEST_FIRST.index([*module.split("."), "cli"][1])


IMPORTS = {module: imports(module, source) for module, source in SOURCES.items()}


def test_every_package_has_its_place():
    assert {module.split(".")[1] for module in SOURCES} == set(LOWEST_FIRST)


def test_no_module_imports_from_a_higher_package():
    pairs = [(module, name) for module, names in IMPORTS.items() for name in names]
    assert ("sbm_nb.io.read", "sbm_nb.checks") in pairs
    assert not [(module, name) for module, name in pairs if layer(name) > layer(module)]


def test_modules_form_no_circle():
    TopologicalSorter(IMPORTS).prepare()  # raises a CycleError that lists the circle


def test_hidden_imports_are_counted():
    source = """
def late():
    from ..io import write
    return import_module("sbm_nb.cli")

class Graph:
    def short(self):
        return import_module("sbm_nb.io.read").read_graph(self)

    def long(self):
        from sbm_nb.models.scores import accuracy
        score = accuracy(self)
        return score
"""
    expected = {"sbm_nb.io.write", "sbm_nb.cli", "sbm_nb.models.scores"}
    assert imports("sbm_nb.graphs.graph", source) == expected


def test_one_module_decides_how_kernels_are_compiled():
    compilers = {"jit", "njit", "vectorize", "guvectorize", "cfunc"}
    users = {
        module
        for module, source in SOURCES.items()
        for node in ast.walk(ast.parse(source))
        if (isinstance(node, ast.alias) and node.name in compilers)
        or (isinstance(node, ast.Attribute) and ast.unparse(node) in ("numba.jit", "numba.njit"))
    }
    assert users == {"sbm_nb.kernels.cache"}
