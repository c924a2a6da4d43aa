import subprocess
import sys

from tests.support.stored import stored_workspace


def test_the_commands_wait_for_neither_dagster_nor_torch(tmp_path):
    stored = stored_workspace(tmp_path)
    script = """
import sys
from pipelines.cli import app
for line in ("release v1 --allow-stale", "verify", "diff v1", "vacuum", "status", "run --dry-run"):
    app(line.split(), standalone_mode=False)
sys.exit(" ".join({"dagster", "torch", "transformers", "pyspark"} & set(sys.modules)) or 0)
"""
    ran = subprocess.run([sys.executable, "-c", script], cwd=stored.root, capture_output=True, text=True)

    assert ran.returncode == 0, ran.stderr
