import hashlib
import json
import shutil

import pyarrow.parquet as pq
import pytest

from assets.metadata import partition_metadata
from glotforge.api.tables import read_table
from glotforge.lake.commits import BuildStatistics, PartitionId
from glotforge.report.summary import summarise
from glotforge.util.errors import GlotforgeError
from glotforge.workspace.provenance import is_open
from tests.support.commands import command
from tests.support.workspaces import configure


def contents(folder):
    return {p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def json_rows(folder, pattern):
    return [
        json.loads(line) for path in sorted(folder.glob(pattern)) for line in path.read_text().splitlines()
    ]


def left_out(folder):
    counts = {}
    for part in json.loads((folder / "manifest.json").read_text())["left_out"]:
        counts[part["table"]] = counts.get(part["table"], 0) + part["rows"]
    return counts


@pytest.fixture
def from_wikipedia(rewrite):
    """The stories get the licence that a real dump's header gives them. The sample's dumps name none."""
    for code in ("de", "en"):
        rewrite("stories", code, lambda rows: [row | {"licence": "CC BY-SA"} for row in rows])


def test_a_release_exports_as_it_was_with_checksums_and_always_the_same_bytes(stored, rewrite, tmp_path):
    rewrite("stories", "de", lambda rows: [rows[0] | {"title": "a\u2028b"}, *rows[1:]])
    command(stored, "release", "v1", "--allow-stale")
    command(stored, "export", tmp_path / "first", "--release", "v1")
    rewrite("stories", "de", lambda rows: rows[:1])
    command(stored, "vacuum", "--keep-hours", 0)

    command(stored, "export", tmp_path / "out", "--release", "v1")

    out, files = tmp_path / "out", contents(tmp_path / "out")
    assert files == contents(tmp_path / "first")
    listed = dict(line.split("  ")[::-1] for line in files.pop("SHA256SUMS").decode().splitlines())
    assert listed == {name: hashlib.sha256(content).hexdigest() for name, content in files.items()}
    assert not any(str(tmp_path).encode() in content for content in files.values())
    stories = read_table("stories", workspace=stored.root, release="v1").to_pylist()
    assert sorted(json_rows(out, "jsonl/stories/*/*"), key=lambda row: row["story_id"]) == stories
    for path in out.glob("parquet/**/*.parquet"):
        twin = path.relative_to(out).as_posix().replace("parquet", "jsonl")
        assert pq.read_table(path).to_pylist() == json_rows(out, twin)
    splits = {story["story_id"]: story["split"] for story in stories}
    assert {splits[row["story_id"]] for row in json_rows(out, "jsonl/translations/de/test.jsonl")} == {"test"}
    silver = json_rows(out, "jsonl/ner_silver/de/train.jsonl")
    blocks = ("".join(map("{} {}\n".format, row["tokens"], row["tags"])) + "\n" for row in silver)
    assert (len(silver), (out / "conll/ner_silver/de/train.conll").read_text()) == (3, "".join(blocks))
    assert "model-written sample data" in files["README.md"].decode()


def test_rows_from_conll_2003_are_left_out_and_counted_unless_asked_for(stored, from_wikipedia, tmp_path):
    lake, real = stored.lake, configure(stored.root, {"data.model_written": False})
    source, silver = PartitionId("ner_source"), PartitionId("ner_silver", "de")
    tagged = [row for row in lake.sorted_rows(source) if row["origin"] == "tagged"]
    lake.replace(source, lake.sorted_rows(source), {"setting data.model_written": False}, BuildStatistics())
    projected = [
        row | {"language": "de", "method": "codec"} for row in (tagged[0], *lake.sorted_rows(source)[-2:])
    ]
    lake.replace(silver, projected, {}, BuildStatistics())

    command(real, "export", tmp_path / "open")
    command(real, "export", tmp_path / "all", "--include-restricted")

    # The sample has 160 labelled sentences to train on and 30 to validate on.
    assert left_out(tmp_path / "open") == {"ner_source": 190, "ner_silver": 2}
    assert {row["origin"] for row in json_rows(tmp_path / "open", "jsonl/ner_s*/**/*.jsonl")} == {"tagged"}
    assert (tmp_path / "open/conll/ner_silver/de/train.conll").read_text().count("\n\n") == 1
    card = (tmp_path / "open/README.md").read_text()
    assert "Not confirmed; treat as non-commercial | 190 |" in card and "curid=PAGE_ID" in card
    assert left_out(tmp_path / "all") == {}
    assert len(json_rows(tmp_path / "all", "jsonl/ner_source/*")) == 190 + len(tagged)
    assert "not known to allow redistribution.**" in (tmp_path / "all/README.md").read_text()


def test_a_closed_story_takes_all_that_was_made_from_it_along(stored, rewrite, tmp_path):
    closed = stored.lake.sorted_rows(PartitionId("code_switched_stories"))[0]["story_id"]
    licence = "© Acme | <script>\n# all rights"
    rewrite(
        "stories", "en", lambda rs: [r | {"licence": licence} if r["story_id"] == closed else r for r in rs]
    )

    command(stored, "export", tmp_path / "out")

    assert {"stories", "translations", "code_switched_stories", "readability_scores"} <= left_out(
        tmp_path / "out"
    ).keys()
    assert not any(closed.encode() + b'"' in content for content in contents(tmp_path / "out").values())
    assert r"| © Acme \| \<script\> # all rights |" in (tmp_path / "out/README.md").read_text()


def test_books_pairs_and_ratings_go_by_their_own_licences(stored, from_wikipedia, tmp_path):
    paths = {"news": "parallel/ntrex", "novels": "parallel/opus-books", "ours": "elsewhere"}
    changes = {f"books.collections.{name}.path": path for name, path in paths.items()}
    workspace = configure(stored.root, changes | {"data.model_written": False})
    passage = {"variant": "english", "work": "w", "sentences": ["A.", "B."], "languages": ["en", "en"]}
    books = [passage | {"id": n, "passage_id": n, "test_set": f"{n}-en", "collection": n} for n in paths]
    pair = {"language": "en", "split": "test", "complex": "A.", "simple": ["B."], "layout": "own"}
    licences = {"asset": "CC BY-NC 4.0", "simpitiki": "CC BY 4.0", "geolino": "None stated"}
    rated = {"sentence_id": "a", "language": "en", "split": "test", "text": "A.", "context": "", "rating": 2}
    for asset, rows in {
        "book_passages": books,
        "ordering_puzzles": [book | {"story_id": book["id"], "order": [1, 0]} for book in books],
        "simplification_pairs": [
            pair | {"pair_id": n, "corpus": n, "licence": x} for n, x in licences.items()
        ],
        "ratings": [rated | {"raters": 1, "judgements": [{"rater": "Ann Lee", "rating": 2, "rank": 1}]}],
    }.items():
        workspace.lake.replace(PartitionId(asset), rows, {}, BuildStatistics())

    command(workspace, "export", tmp_path / "open")
    command(workspace, "export", tmp_path / "all", "--include-restricted")

    counts = {"book_passages": 2, "ordering_puzzles": 2, "simplification_pairs": 2, "ratings": 1}
    assert left_out(tmp_path / "open") == counts
    parts = {path.name for name in counts for path in tmp_path.glob(f"open/parquet/{name}/*")}
    assert parts == {"news", "news-en", "simpitiki"}
    assert json_rows(tmp_path / "all", "jsonl/ratings/en/*")[0]["judgements"][0]["rater"] == "rater 1"


def test_plots_of_unknown_origin_stay_out_until_their_licence_is_declared(stored, rewrite, tmp_path):
    rewrite("stories", "en", lambda rows: [row | {"source": "jsonl"} for row in rows])
    english = {row["story_id"] for row in stored.lake.rows(PartitionId("stories", "en"))}
    puzzle = {"id": "p", "test_set": "en", "story_id": min(english), "sentences": ["A."], "order": [0]}
    stored.lake.replace(PartitionId("ordering_puzzles"), [puzzle], {}, BuildStatistics())

    command(stored, "export", tmp_path / "unknown")
    declared = configure(stored.root, {"data.licence": "CC BY 4.0", "data.credit": "Our film club"})
    command(declared, "export", tmp_path / "declared")

    derived = {
        "translations",
        "code_switched_stories",
        "ordering_puzzles",
        "ner_source",
        "readability_scores",
    }
    assert left_out(tmp_path / "unknown").keys() >= {"stories", *derived}
    assert not english & {row.get("story_id") for row in json_rows(tmp_path / "unknown", "jsonl/**/*.jsonl")}
    assert left_out(tmp_path / "declared") == {}
    assert {row["licence"] for row in json_rows(tmp_path / "declared", "jsonl/stories/en/*")} == {"CC BY 4.0"}
    cards = [(tmp_path / name / "README.md").read_text() for name in ("unknown", "declared")]
    assert "| CC BY 4.0 | Our film club |" in cards[1] and not any("CC BY-SA" in card for card in cards)


@pytest.mark.parametrize(
    ("name", "model_type", "is_nllb"),
    [("ours", "m2m_100", True), ("not-nllb", "t5", False), ("deleted", None, True), ("t5-gone", None, False)],
)
def test_nllb_is_known_by_its_configuration_and_listed_under_one_set_of_terms(
    stored, rewrite, tmp_path, name, model_type, is_nllb
):
    lake, partition = stored.lake, PartitionId("translations", "de")
    workspace = configure(stored.root, {"translation.model": f"./{name}"})
    revision = "0" * 40
    if model_type:
        (stored.root / name).mkdir()
        (stored.root / name / "config.json").write_text(json.dumps({"model_type": model_type}))
        revision = workspace.hub.find(f"./{name}").revision
    rewrite("stories", "en", lambda rows: [row | {"licence": "CC BY-SA"} for row in rows])
    translated = lake.replace(
        partition, lake.sorted_rows(partition), {f"model ./{name}": revision}, BuildStatistics()
    )
    for asset, key in (("ner_silver", "de"), ("code_switched_stories", None), ("ordering_puzzles", None)):
        lake.replace(PartitionId(asset, key), [], {}, BuildStatistics())
    command(workspace, "release", "v1", "--allow-stale")
    shutil.rmtree(stored.root / name, ignore_errors=True)

    command(workspace, "export", tmp_path / "out", "--release", "v1")

    lines = (tmp_path / "out/README.md").read_text().splitlines()
    terms = "Non-commercial: NLLB is under CC BY-NC 4.0"
    row = f"| Wikipedia, translated by NLLB | {terms} | Wikipedia's contributors | {translated.rows} |"
    assert [line for line in lines if "by NLLB" in line] == [row] * is_nllb


def test_corpora_made_from_wikipedia_carry_share_alike_whatever_their_rows_say(stored, tmp_path):
    pair = {"language": "de", "split": "test", "complex": "A.", "simple": ["B."], "layout": "original"}
    licences = {"textcomplexityde": "MIT", "simpitiki": "CC BY 4.0", "simplifyur": "CC BY 4.0"}
    pairs = [pair | {"pair_id": name, "corpus": name, "licence": x} for name, x in licences.items()]
    stored.lake.replace(PartitionId("simplification_pairs"), pairs, {}, BuildStatistics())

    command(stored, "export", tmp_path / "out")

    rows = json_rows(tmp_path / "out", "jsonl/simplification_pairs/*/*")
    assert [row["licence"] for row in rows] == ["CC BY-SA", "CC BY 4.0", "CC BY-SA"]
    assert "| TextComplexityDE | CC BY-SA |" in (tmp_path / "out/README.md").read_text()


def test_the_report_and_previews_quote_only_open_text(stored, rewrite):
    lake, source, projections = stored.lake, PartitionId("ner_source"), PartitionId("ner_projections", "de")
    gold, tagged = ({r["origin"]: r for r in lake.rows(source)}[origin] for origin in ("gold", "tagged"))
    lake.replace(source, [gold | {"tokens": ["Reuters"], "tags": ["B-ORG"]}, tagged], {}, BuildStatistics())
    rows = [
        {"projection_id": word, "language": "de", "sentence_id": row["sentence_id"], "method": "align"}
        | {"source_tokens": [word], "source_tags": ["B-ORG"], "tokens": [word], "spans": []}
        for word, row in (("Reuters", gold), ("Openly", tagged))
    ]
    lake.replace(projections, rows, {}, BuildStatistics())
    rewrite("stories", "de", lambda rs: [r | {"source": "jsonl", "sentences": ["Pirated."]} for r in rs])
    partitions = [source, projections, PartitionId("stories", "de")]

    def shown(workspace):
        previews = [partition_metadata(workspace, lake, partition, "written") for partition in partitions]
        return json.dumps(summarise(workspace, partitions, ())), repr(previews)

    for text in shown(stored):
        assert "Openly" in text and "Reuters" not in text and "Pirated" not in text
    for text in shown(configure(stored.root, {"data.licence": "CC0"})):
        assert "Pirated" in text and "Reuters" not in text


def test_only_licences_known_to_be_open_pass():
    passing = ["CC BY-SA", "cc-by-sa-4.0", "CC BY 4.0", "CC0", "MIT License", "Apache-2.0", " Public domain"]
    passing += ["https://creativecommons.org/licenses/by-sa/3.0/"]
    closed = ["CC BY-NC 4.0", "CC BY-ND", "CC BY-SA, research only", "None stated", "", "Permit", "© 2020"]
    closed += ["MIT for the repository; none stated for the translations"]

    assert [licence for licence in passing + closed if is_open(licence)] == passing


def test_an_export_replaces_an_earlier_one_and_nothing_of_a_persons(stored, tmp_path):
    out = tmp_path / "out"
    (out / ".git").mkdir(parents=True)
    (out / ".git" / "HEAD").write_text("main")
    command(stored, "export", out)

    command(configure(stored.root, {"wikis": ["en"]}), "export", out)

    assert [path.name for path in (out / "jsonl" / "stories").iterdir()] == ["en"]
    assert (out / ".git" / "HEAD").read_text() == "main"
    for name, message in {"README.md": "was edited", "jsonl/mine.txt": "which no export wrote"}.items():
        (out / name).write_text("mine")
        before = contents(out)
        with pytest.raises(GlotforgeError, match=message):
            command(stored, "export", out)
        assert contents(out) == before
    with pytest.raises(GlotforgeError, match="which no export wrote"):
        command(stored, "export", stored.root)
