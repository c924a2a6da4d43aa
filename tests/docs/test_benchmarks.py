"""The scripts behind the docs' figures are too slow to run here, so only their imports are checked."""

import ast
from pathlib import Path

import pytest

SCRIPTS = sorted((Path(__file__).parents[2] / "benchmarks").glob("*.py"))
OWN_PACKAGES = ("glotforge", "pipelines", "assets", "resources", "tests")


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda script: script.stem)
def test_what_a_benchmark_imports_from_the_project_exists(script):
    imports = [
        node
        for node in ast.walk(ast.parse(script.read_text(encoding="utf-8")))
        if isinstance(node, ast.ImportFrom) and str(node.module).partition(".")[0] in OWN_PACKAGES
    ]
    exec(compile(ast.Module(imports, []), script, "exec"), {})
