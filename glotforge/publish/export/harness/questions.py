"""The questions that a workspace puts to an LLM, as the rows of the harness's tasks."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from glotforge.build import BuildContext
from glotforge.config.names import SOURCE_LANGUAGE
from glotforge.config.readability import MEDREADME, RATINGS
from glotforge.lake.manifest import CURRENT
from glotforge.lake.released import ReleasedLake
from glotforge.lake.schema import Row
from glotforge.llm.replies import EMPTY, Reply
from glotforge.publish.export.harness.scoring import Replay
from glotforge.tasks.ordering.llm import order_puzzles
from glotforge.tasks.ordering.stages.llms import puzzles_to_ask
from glotforge.tasks.readability.corpora import files_of, read_split
from glotforge.tasks.readability.few_shot import MAX_ANSWER_TOKENS, SHOTS, choose_examples, prompt_for
from glotforge.tasks.readability.held_out import FittingData, tested_sources
from glotforge.tasks.readability.stages.llms import within_cap
from glotforge.util.progress import notice
from glotforge.workspace.creation import SAMPLE_DATA
from glotforge.workspace.datasets import DataFile, download_missing
from glotforge.workspace.folder import Workspace
from glotforge.workspace.provenance import Provenance

EXTRA_TOKENS = 256
"""A workspace asks a local model again with this many more. The harness asks once."""


class Questions(NamedTuple):
    """One test set. `kind` is a key of `scoring.KINDS`."""

    task: str
    test_set: str
    kind: str
    rows: list[Row]
    is_open: bool


def ordering_questions(context: BuildContext, provenance: Provenance) -> Iterator[Questions]:
    """The sample of each test set that `[llm]` chooses."""
    for name, puzzles in puzzles_to_ask(context).items() if context.has_rows("ordering_puzzles") else ():
        rows = [_asked(puzzle, context.settings.seed) for puzzle in puzzles]
        yield Questions(
            "ordering", name, "ordering", rows, all(provenance.puzzle(p).is_open for p in puzzles)
        )


def _asked(puzzle: Row, seed: int) -> Row:
    llm: Any = Replay(Reply(None, EMPTY))
    list(order_puzzles(llm, [puzzle], seed))
    asked = {"seed": seed, "prompt": llm.prompt, "max_tokens": llm.max_tokens + EXTRA_TOKENS}
    return {key: puzzle[key] for key in ("id", "story_id", "sentences", "order")} | asked


def readability_questions(
    context: BuildContext, lake: ReleasedLake, may_download: bool
) -> Iterator[Questions]:
    """Rated sentences are in no table, so they come from the files, if those are still the release's."""
    workspace, sources = context.workspace, tested_sources(context.workspace)
    data, pinned = (
        FittingData(workspace, sources),
        () if lake.release.name == CURRENT else lake.release.partitions,
    )
    commits = filter(None, (lake.commit(partition.id) for partition in pinned))
    recorded = {name: known for commit in commits for name, known in commit.fingerprint.items()}
    files = {s: [*files_of(s, "test"), *files_of(s, "train")] for s in (*sources, SOURCE_LANGUAGE)}
    if may_download:
        download_missing(workspace, [file for some in files.values() for file in some], needs_all=False)
    for source in (source for source in sources if source != RATINGS):
        shown = source if source == MEDREADME or data.rated(source, "train") else SOURCE_LANGUAGE
        paths = {file: file.find(workspace) for file in (files[source][0], files[shown][1])}
        if changed := [file for file, path in paths.items() if _differs(file, path, workspace, recorded)]:
            notice(
                f"{changed[0].folder}/{changed[0].stem} has changed, so {source} has no task for the harness."
            )
            continue
        examples = choose_examples(data.rated(shown, "train"), context.settings.seed)
        name = f"{source} test" if source == MEDREADME else source
        sample = [
            {"id": f"{source}/{number}", "rating": each.rating, "domain": each.domain}
            | {"prompt": prompt_for(each.text, examples), "max_tokens": MAX_ANSWER_TOKENS + EXTRA_TOKENS}
            for number, each in enumerate(within_cap(context, name, read_split(workspace, source, "test")))
        ]
        if sample and len(examples) == SHOTS:
            is_open = all(_is_sample(file, path) for file, path in paths.items())
            yield Questions(
                "readability", source, MEDREADME if source == MEDREADME else "readability", sample, is_open
            )


def _differs(file: DataFile, path: Path | None, workspace: Workspace, recorded: dict[str, Any]) -> bool:
    now = workspace.checksums.of(path) if path else "missing"
    return recorded.get(f"file {file.folder}/{file.stem}", now) != now


def _is_sample(file: DataFile, path: Path | None) -> bool:
    """Neither ReadMe++ nor MedReadMe may be passed on."""
    return bool(
        path
        and (own := SAMPLE_DATA / file.folder / path.name).is_file()
        and own.read_bytes() == path.read_bytes()
    )
