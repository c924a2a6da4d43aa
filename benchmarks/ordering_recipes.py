"""Whether other training data or another loss makes a better ordering model, at an equal budget.

Every model learns from the same English stories of all lengths, and from as many further stories: in English,
code-switched, or from other wikis. Choose by the validation table.

python benchmarks/ordering_recipes.py WORKSPACE --data-dir DIR
"""

import argparse
import json
import os
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import chain, product, zip_longest
from multiprocessing import get_context
from pathlib import Path

import numpy as np
import tomlkit
import torch

from glotforge.catalogue import open_workspace
from glotforge.config import SETTINGS_FILE
from glotforge.config.ordering import OrderingExperiment
from glotforge.formats.output import open_output
from glotforge.lake.commits import PartitionId
from glotforge.lake.schema import Row
from glotforge.lake.store import Lake
from glotforge.tasks.ordering.linked import NEIGHBOUR_WEIGHT, LinkedOrderer
from glotforge.tasks.ordering.losses import mean_over_pairs, neighbour_loss, pair_loss
from glotforge.tasks.ordering.metrics import compare, story_taus
from glotforge.tasks.ordering.sampling import sample_by_length
from glotforge.tasks.ordering.shuffles import Puzzle, puzzle_of
from glotforge.util.hashing import digest
from glotforge.util.iteration import stable_sample
from glotforge.workspace.creation import create_workspace
from glotforge.workspace.folder import Workspace
from pipelines.runner import run

SAMPLING_SEED = 1
OTHER_WIKIS = ("es", "pt", "zh")
TRANSLATED = {"max_train": 700, "max_validation": 200, "max_test": 200}
ENGLISH_HELD_OUT = 380
SPLITS = ("validation", "test")

Loss = Callable[[torch.Tensor, torch.Tensor], torch.Tensor]
Taus = dict[str, dict[str, list[float]]]  # By split, and then by set.


def expected_tau_loss(precedes: torch.Tensor, positions: torch.Tensor) -> torch.Tensor:
    """One less the τ that is expected if each pair is drawn by its probability."""
    return mean_over_pairs(2 * torch.sigmoid(-precedes.float()), positions)


def listwise_loss(precedes: torch.Tensor, positions: torch.Tensor) -> torch.Tensor:
    """ListMLE: picks each next sentence among those that remain, by its mean logit against them."""
    remains = (positions[:, None] >= positions[:, :, None]) & (positions[:, :, None] >= 0)  # [story, step, i]
    counts = remains.sum(dim=-1)
    scores = remains.float() @ precedes.float().mT / counts[..., None].clamp(min=1)
    losses = -scores.masked_fill(~remains, -1e4).log_softmax(dim=-1).diagonal(0, 1, 2)
    return ((losses * (counts > 1)).sum(dim=1) / (counts > 1).sum(dim=1)).mean()


@dataclass(frozen=True)
class Recipe:
    further: str = "English"
    order_loss: Loss = pair_loss
    neighbour_weight: float = NEIGHBOUR_WEIGHT


BASE = "English alone"
RECIPES = {
    BASE: Recipe(),
    "With code-switched stories": Recipe(further="code-switched"),
    "With other languages": Recipe(further="other wikis"),
    "No neighbour loss": Recipe(neighbour_weight=0),
    "Neighbour loss at 1": Recipe(neighbour_weight=1),
    "Expected τ for the pair loss": Recipe(order_loss=expected_tau_loss),
    "ListMLE for the pair loss": Recipe(order_loss=listwise_loss),
}


class RecipeOrderer(LinkedOrderer):
    recipe: Recipe

    def objective(
        self, precedes: torch.Tensor, is_next: torch.Tensor, positions: torch.Tensor
    ) -> torch.Tensor:
        neighbours = self.recipe.neighbour_weight * neighbour_loss(is_next, positions)
        return self.recipe.order_loss(precedes, positions) + neighbours


@dataclass(frozen=True)
class Data:
    shared: list[list[str]]
    further: dict[str, list[list[str]]]
    held_out: dict[str, dict[str, list[Puzzle]]]


def main() -> None:
    options = arguments()
    workspace = built_workspace(options.workspace, options.data_dir)
    data = data_of(workspace.lake, options.stories)
    default = workspace.settings.experiments["ordering"]
    experiment = default.model_copy(update={"layers": options.layers, "frozen_layers": options.layers // 2})
    seeds = range(1, options.seeds + 1)
    runs = list(product(seeds, RECIPES))
    encoder = workspace.hub.fetch(default.encoder).folder
    with ProcessPoolExecutor(options.jobs, get_context("spawn")) as pool:
        task = partial(taus_of, workspace.root / "recipes", encoder, experiment, data)
        taus = dict(zip(runs, pool.map(task, runs), strict=True))

    print(f"{len(data.shared):,} shared and {len(data.further['English']):,} further stories.")
    for split in SPLITS:
        print_table(split, {name: [taus[seed, name][split] for seed in seeds] for name in RECIPES})


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("workspace", type=Path, help="keeps translations and scores, so that a run resumes")
    parser.add_argument("--data-dir", type=Path, required=True)
    parser.add_argument("--stories", type=int, default=1_300, help="English ones, that every model sees")
    parser.add_argument("--layers", type=int, default=4, help="of the encoder; the lower half is frozen")
    parser.add_argument("--seeds", type=int, default=2, help="models for each recipe")
    parser.add_argument("--jobs", type=int, default=min(os.cpu_count() or 1, 4), help="models at once")
    return parser.parse_args()


def built_workspace(folder: Path, data_dir: Path) -> Workspace:
    """The cpu profile with more translations, and with a training split in every wiki."""
    if not (folder / SETTINGS_FILE).exists():
        create_workspace(folder, "cpu", data_dir)
        settings = tomlkit.parse((folder / SETTINGS_FILE).read_text(encoding="utf-8"))
        settings["translation"].update(TRANSLATED)
        settings["stories"].update(zero_shot=[], max_validation=5_000)
        (folder / SETTINGS_FILE).write_text(tomlkit.dumps(settings), encoding="utf-8")
    workspace = open_workspace(folder)
    if failures := run(workspace, assets=["stories", "code_switched_stories"]).failures:
        raise SystemExit("\n".join(failures))
    return workspace


def data_of(lake: Lake, shared_count: int) -> Data:
    def by_split(partition: PartitionId) -> dict[str, list[Row]]:
        rows = stable_sample(lake.rows(partition), "story_id", None, SAMPLING_SEED)
        return {split: [row for row in rows if row["split"] == split] for split in ("train", *SPLITS)}

    def texts(rows: list[Row], column: str = "sentences") -> list[list[str]]:
        return [row[column] for row in rows]

    english, switched = by_split(PartitionId("stories", "en")), by_split(PartitionId("code_switched_stories"))
    wikis = [by_split(PartitionId("stories", code)) for code in OTHER_WIKIS]
    translated = {row["story_id"] for row in switched["train"]}
    untranslated = (row for row in english["train"] if row["story_id"] not in translated)
    in_turns = [row for row in chain(*zip_longest(*(wiki["train"] for wiki in wikis))) if row]
    if len(in_turns) < len(translated):
        raise SystemExit(f"{', '.join(OTHER_WIKIS)} have fewer than {len(translated)} training stories.")

    def held_out(split: str) -> dict[str, list[Puzzle]]:
        sets = {
            "en": sample_by_length(english[split], "story_id", ENGLISH_HELD_OUT, SAMPLING_SEED),
            "code-switched": switched[split],
            " ".join(OTHER_WIKIS): [row for wiki in wikis for row in wiki[split]],
        }
        return {name: [puzzle_of(r["story_id"], r["sentences"]) for r in rows] for name, rows in sets.items()}

    further = {
        "English": texts(switched["train"], "english_sentences"),
        "code-switched": texts(switched["train"]),
        "other wikis": texts(in_turns[: len(translated)]),
    }
    shared = texts(sample_by_length(untranslated, "story_id", shared_count, SAMPLING_SEED))
    return Data(shared, further, {split: held_out(split) for split in SPLITS})


def taus_of(
    folder: Path, encoder: Path, experiment: OrderingExperiment, data: Data, job: tuple[int, str]
) -> Taus:
    """Train one model and test it, unless an earlier run did."""
    seed, name = job
    recipe = RECIPES[name]
    stories = data.shared + data.further[recipe.further]
    loss = [recipe.order_loss.__name__, recipe.neighbour_weight]
    kept = folder / f"{digest([seed, loss, experiment.model_dump(mode='json'), stories, data.held_out])}.json"
    if not kept.exists():
        torch.set_num_threads(1)
        model = RecipeOrderer.untrained(encoder, experiment, seed)
        model.recipe = recipe
        model.fit(stories, [], experiment, seed)

        def tested(puzzles: list[Puzzle]) -> list[float]:
            return story_taus([p.order for p in puzzles], model.order([p.sentences for p in puzzles]))

        taus = {split: {n: tested(p) for n, p in sets.items()} for split, sets in data.held_out.items()}
        folder.mkdir(exist_ok=True)
        with open_output(kept) as file:
            json.dump(taus, file)
    return json.loads(kept.read_text(encoding="utf-8"))


def print_table(split: str, taus: dict[str, list[dict[str, list[float]]]]) -> None:
    """`taus` are by recipe, seed and set. Each story's τ is its mean over the seeds."""
    sizes = {name: len(stories) for name, stories in taus[BASE][0].items()}
    # With the sets as its strata, the paired test weighs them alike.
    strata = [number for number, size in enumerate(sizes.values()) for _ in range(size)]

    def by_story(recipe: str) -> list[float]:
        return np.mean([list(chain(*sets.values())) for sets in taus[recipe]], axis=0).tolist()

    columns = " | ".join(f"{name} ({size})" for name, size in sizes.items())
    print(f"\n| Recipe, on {split} | {columns} | Mean, by seed | Gain | 95% interval |")
    print("|---|" + "---:|" * (len(sizes) + 2) + "---|")
    for recipe, seeds in taus.items():
        means = np.array([[np.mean(stories) for stories in sets.values()] for sets in seeds])
        found = compare(by_story(recipe), by_story(BASE), strata).tau
        gain = "|" if recipe == BASE else "{:.3f} | {:.3f} to {:.3f}".format(found.gain, *found.interval)
        by_set = " | ".join(f"{mean:.3f}" for mean in means.mean(axis=0))
        print(f"| {recipe} | {by_set} | {', '.join(f'{mean:.3f}' for mean in means.mean(axis=1))} | {gain} |")


if __name__ == "__main__":
    main()
