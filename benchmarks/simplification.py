"""SARI on ASSET's test set: published systems against their published scores, and the cpu profile's T5.

python benchmarks/simplification.py --data-dir DIR [--workspace DIR] [--no-model]
"""

import argparse
import sys
import tempfile
from pathlib import Path

from glotforge.catalogue import open_workspace
from glotforge.config import SETTINGS_FILE
from glotforge.formats.text import read_lines
from glotforge.languages import get_language
from glotforge.tasks.simplification.baselines import truncate
from glotforge.tasks.simplification.metrics import SimplificationScores, simplification_scores
from glotforge.tasks.simplification.report.leaderboard import PUBLISHED_SARI

TOLERANCE = 0.02
# Published SARI of the outputs kept in feralvam/easse.
ASSET_SYSTEMS = {"ACCESS": 40.13, "Dress-Ls": 36.59, "PBMT-R": 34.63}


def model_outputs(sources: list[str], folder: Path, data_dir: Path) -> list[str]:
    """Train the default model unless the workspace has it already, and run it as the metrics stage does."""
    from glotforge.tasks.simplification.simplifier import Simplifier
    from glotforge.workspace.creation import create_workspace
    from glotforge.workspace.model_cache import ModelCache
    from pipelines.runner import run

    if not (folder / SETTINGS_FILE).exists():
        create_workspace(folder, "cpu", data_dir)
    workspace = open_workspace(folder)
    if failures := run(workspace, assets=["simplification_model"]).failures:
        sys.exit("\n".join(failures))
    simplifier = Simplifier(ModelCache(workspace).trained("simplification", None), workspace)
    return [
        output or source for source, output in zip(sources, simplifier.simplify(sources, "en"), strict=True)
    ]


def show(system: str, scores: SimplificationScores, target: str, is_met: bool) -> bool:
    low, high = scores.sari_interval
    cells = [system, f"{scores.sari:.3f}", f"{low:.1f} to {high:.1f}", f"{scores.bleu:.1f}", target]
    print(f"| {' | '.join(cells)} | {'yes' if is_met else 'NO'} |", flush=True)
    return is_met


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data-dir", type=Path, required=True)
    parser.add_argument("--workspace", type=Path, help="use or keep the trained model here")
    parser.add_argument("--no-model", action="store_true", help="check the scorer only, in seconds")
    arguments = parser.parse_args()
    asset = arguments.data_dir / "simplification" / "asset"
    sources = read_lines(asset / "asset.test.orig")
    references = list(zip(*map(read_lines, sorted(asset.glob("asset.test.simp.*"))), strict=True))
    english = get_language("en")
    truncation = PUBLISHED_SARI["asset", "truncation"]
    systems = {
        **{name: (read_lines(asset / "system-outputs" / name), sari) for name, sari in ASSET_SYSTEMS.items()},
        "truncation": ([truncate(source, english) for source in sources], truncation),
        "identity": (sources, PUBLISHED_SARI["asset", "identity"]),
    }

    print("| System | SARI | 95% interval | BLEU | Target | Met |\n|---|---|---|---|---|---|")
    met = []
    for name, (outputs, sari) in systems.items():
        scores = simplification_scores(sources, outputs, references)
        met.append(show(name, scores, f"{sari}, published", abs(scores.sari - sari) <= TOLERANCE))
    if not arguments.no_model:
        with tempfile.TemporaryDirectory() as scratch:
            outputs = model_outputs(sources, arguments.workspace or Path(scratch), arguments.data_dir)
        scores = simplification_scores(sources, outputs, references)
        met.append(show("fine-tuned", scores, f"over {truncation}", scores.sari > truncation))
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
