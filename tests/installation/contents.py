"""What an installation must hold, and what it must ask for."""

import ast
import sys
from importlib.metadata import PackageNotFoundError, distributions, packages_distributions, requires
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

CHECKOUT = Path(__file__).resolve().parents[2]
PACKAGES = ("glotforge", "resources", "assets", "pipelines")


def files_of(root):
    """The bytes of every file in the four packages: code, templates, profiles, languages and sample data."""
    paths = (path for package in PACKAGES for path in (root / package).rglob("*"))
    return {
        path.relative_to(root): path.read_bytes()
        for path in paths
        if path.is_file() and "__pycache__" not in path.parts and not path.name.startswith(".")
    }


def differences(site_packages):
    """The files that are not installed as the checkout has them."""
    ours, theirs = files_of(CHECKOUT), files_of(site_packages)
    return sorted(str(path) for path in ours.keys() | theirs.keys() if ours.get(path) != theirs.get(path))


def undeclared_imports(site_packages):
    """Modules that a user's pip would not bring. Borrowed dependencies would hide them from a run."""
    [installed] = distributions(name="glotforge", path=[str(site_packages)])
    for_users = set(installed.metadata.get_all("Provides-Extra", [])) - {"dev", "benchmarks"}
    brought = _brought_by(installed.requires, for_users, set())
    providers = packages_distributions()
    return sorted(
        module
        for module in _imported_modules(site_packages) - {*PACKAGES, *sys.stdlib_module_names}
        if brought.isdisjoint(map(canonicalize_name, providers.get(module, [module])))
    )


def _brought_by(requirements, extras, found):
    for requirement in map(Requirement, requirements or []):
        name, marker = canonicalize_name(requirement.name), requirement.marker
        if name not in found and (not marker or any(marker.evaluate({"extra": e}) for e in {"", *extras})):
            found.add(name)
            try:
                _brought_by(requires(name), requirement.extras, found)
            except PackageNotFoundError:
                continue  # An optional extra that .venv lacks.
    return found


def _imported_modules(root):
    sources = (source for path, source in files_of(root).items() if path.suffix == ".py")
    names = set()
    for node in (node for source in sources for node in ast.walk(ast.parse(source))):
        if isinstance(node, ast.Import):
            names.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            names.add(node.module)
    return {name.partition(".")[0] for name in names}
