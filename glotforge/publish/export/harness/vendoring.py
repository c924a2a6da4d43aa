"""Copies a module, with the definitions that it needs and no others, into a package of another name.

The harness and glotforge cannot be installed together, since they need different versions of chardet.
So an export carries the scoring code itself, and no second version of that has to be kept.
"""

import ast
from collections import defaultdict
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

PACKAGE = "glotforge_scoring"
_HEADER = "# Copied from glotforge (Apache 2.0).\nfrom __future__ import annotations\n"


def vendored(module: str) -> dict[str, str]:
    """Each file's source, by its path."""
    trees: dict[str, list[ast.stmt]] = {}
    wanted: dict[str, set[str]] = defaultdict(set)
    queue = [(module, name) for node in _parsed(module) if not _is_import(node) for name in _defined(node)]
    while queue:
        module, name = queue.pop()
        if name in wanted[module]:
            continue
        wanted[module].add(name)
        if module not in trees:
            trees[module] = _parsed(module)
        for node in (part for top in trees[module] if name in _defined(top) for part in _running(top)):
            if isinstance(node, ast.Name):
                queue.append((module, node.id))
            elif isinstance(node, ast.ImportFrom) and _is_ours(node):
                queue += ((str(node.module), alias.name) for alias in node.names)
    return {_path(name): _source(trees[name], wanted[name]) for name in sorted(trees)}


def _parsed(module: str) -> list[ast.stmt]:
    """An import of several names becomes one for each."""
    statements: list[ast.stmt] = []
    for node in ast.parse(_file(module).read_bytes()).body:
        if isinstance(node, ast.ImportFrom):
            statements += (ast.ImportFrom(node.module, [alias], 0) for alias in node.names)
        else:
            statements.append(node)
    return statements


def _defined(node: ast.stmt) -> set[str]:
    if isinstance(node, ast.Import | ast.ImportFrom):
        return {alias.asname or alias.name.partition(".")[0] for alias in node.names}
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return {node.name}
    parts = ast.walk(node) if isinstance(node, ast.Assign | ast.AnnAssign) else ()
    return {part.id for part in parts if isinstance(part, ast.Name) and isinstance(part.ctx, ast.Store)}


def _running(node: ast.AST) -> Iterator[ast.AST]:
    """A node and all below it, less annotations, which are never evaluated."""
    yield node
    unevaluated = (getattr(node, "annotation", None), getattr(node, "returns", None))
    for child in ast.iter_child_nodes(node):
        if child not in unevaluated:
            yield from _running(child)


def _source(statements: list[ast.stmt], wanted: set[str]) -> str:
    kept = ast.Module([node for node in statements if _defined(node) & wanted], [])
    for node in ast.walk(kept):
        if isinstance(node, ast.ImportFrom) and _is_ours(node):
            node.module = str(node.module).replace("glotforge", PACKAGE, 1)
    return f"{_HEADER}{ast.unparse(kept)}\n"


def _is_import(node: ast.stmt) -> bool:
    return isinstance(node, ast.Import | ast.ImportFrom)


def _is_ours(node: ast.ImportFrom) -> bool:
    return str(node.module).startswith("glotforge.")


def _file(module: str) -> Path:
    spec = find_spec(module)
    assert spec and spec.origin, f"{module} is imported, so it has a file"
    return Path(spec.origin)


def _path(module: str) -> str:
    path = module.replace("glotforge", PACKAGE, 1).replace(".", "/")
    return f"{path}/__init__.py" if _file(module).name == "__init__.py" else f"{path}.py"
