"""One workspace with every kind of rater, built once."""

import json
import shutil
from itertools import permutations
from types import SimpleNamespace

import pytest
import transformers
from scipy.stats import pearsonr
from typer.testing import CliRunner

import glotforge
from glotforge.lake.commits import PartitionId
from glotforge.report.page import render
from glotforge.report.summary import summarise
from glotforge.tasks.readability.annotation.sentences import Sentence
from glotforge.tasks.readability.annotation.store import RatingStore
from glotforge.tasks.readability.corpora import read_split
from glotforge.tasks.readability.report import readability as section
from glotforge.util.errors import ConfigError, InputError, ModelError
from pipelines.cli.readability import app
from pipelines.runner import run
from tests.support.llm_server import LlmServer
from tests.support.results import cells
from tests.support.tiny_models import save
from tests.support.workspaces import configure, lake_of, tiny_workspace

METRICS = [
    "readability_metrics",
    "readability_transfer_metrics",
    "readability_llm_metrics",
    "medreadme_metrics",
]


def by_word_count(prompt):
    sentence = json.loads(prompt.splitlines()[-2].removeprefix("Sentence: "))
    return "No idea." if "sisters" in sentence else f"Rating: {min(6, 1 + len(sentence.split()) // 4)}"


def write_jargon(workspace):
    # Jargon stands in every place and among all the words, or a tiny tagger learns where it is, not what.
    unseen = [["QQ", "saw", "bad"], ["we", "is", "QQ"]]
    every = map(list, permutations(["QQ", "we", "saw", "is", "bad"], 3))
    learned = [tokens for tokens in every if "QQ" in tokens and tokens not in unseen]
    records = [
        {"tokens": tokens, "entities": [[n, n + 1, "abbr-medical", ["QQ"]]], "split": split}
        for split, sentences in (("train", learned * 10 + unseen), ("dev", learned), ("test", unseen))
        for tokens in sentences
        for n in [tokens.index("QQ")]
    ]
    (workspace.data_folder / "readability/medreadme/jargon.json").write_text(json.dumps(records))


def rate_with_people(workspace):
    sentences = [Sentence(str(n), "sw", "a " * n + "b", "") for n in range(40)]
    store = RatingStore(workspace.root)
    store.prepare(sentences)
    store.submit("ann", [(sentence, 1 + n // 8) for n, sentence in enumerate(sentences)])


@pytest.fixture(scope="module")
def built(tmp_path_factory, tiny_models):
    folder, bert = tmp_path_factory.mktemp("raters"), str(tiny_models.bert)
    config = transformers.AutoConfig.from_pretrained(bert, num_labels=6, initializer_range=0.5)
    tokenizer = transformers.AutoTokenizer.from_pretrained(bert)
    classifier = str(
        save(folder / "classifier", transformers.BertForSequenceClassification(config), tokenizer)
    )
    masked = str(save(folder / "masked", transformers.BertForMaskedLM(config), tokenizer))
    experiments = {
        "ours": {
            "architecture": "frozen-ridge",
            "encoder": bert,
            "data": ["ratings"],
            "test_languages": ["sw"],
        },
        "theirs": {"architecture": "published", "encoder": classifier, "data": ["en"]},
        "rsrs": {"architecture": "rsrs", "encoder": masked, "data": ["fr"], "test_languages": ["fr"]},
        "jargon": {
            "architecture": "jargon-tagger",
            "encoder": bert,
            "data": ["medreadme"],
            "learning_rate": 3e-3,
        },
    }
    changes = {f"experiments.{name}": {"task": "readability", **table} for name, table in experiments.items()}
    with LlmServer(by_word_count) as server:
        changes |= {"wikis": ["ja"], "readability.max_stories": 5, **server.settings("chat", ["readability"])}
        workspace = tiny_workspace(folder / "w", tiny_models, **changes)
        write_jargon(workspace)
        rate_with_people(workspace)
        assert run(workspace, assets=[*METRICS, "readability_scores"]).failures == []
        lake = lake_of(workspace)
        results = {row["result_id"]: row for asset in METRICS for row in lake.rows(PartitionId(asset))}
        yield SimpleNamespace(
            workspace=workspace, lake=lake, results=results, server=server, classifier=classifier
        )


@pytest.mark.parametrize(
    ("model", "name"), [("readability",) * 2, ("rsrs",) * 2, ("flesch", "formula:flesch")]
)
def test_metrics_are_those_of_what_rate_gives(built, model, name):
    test = read_split(built.workspace, "fr", "test")
    ratings = glotforge.rate([s.text for s in test], "fr", model=model, workspace=built.workspace.root)
    expected = pearsonr([s.rating for s in test], [rating.readability for rating in ratings]).statistic
    assert built.results[f"{name}/fr/all/pearson"]["value"] == pytest.approx(expected, abs=1e-3)


def test_raters_are_tested_where_they_apply_and_marked_where_they_learned(built):
    found = {
        (row["experiment"], row["test_set"]): row["trained_on"]
        for row in built.results.values()
        if row["subset"] == "all"
        and row["experiment"] in ("ours", "theirs", "rsrs", "medreadme", "formula:ari")
    }
    assert [pair for pair, trained_on in sorted(found.items()) if trained_on] == [
        ("ours", "ratings"),
        ("rsrs", "fr"),
        ("theirs", "en"),
    ]
    assert {code for name, code in found if name == "formula:ari"} == {"en"}
    assert {code for name, code in found if name == "theirs"} == {"en", "fr", "ru", "mean", "ratings"}
    assert built.results["ours/ratings/all/pearson"]["value"] > 0.8
    assert built.results["unseen-language:readability/ru/all/pearson"]["count"] == 12


def test_the_llm_sees_five_training_sentences_and_its_silences_are_counted(built):
    sources = ("en", "fr", "ru", "medreadme")
    training = {s.text for source in sources for s in read_split(built.workspace, source, "train")}
    for prompt in built.server.prompts:
        shots = [json.loads(line[10:]) for line in prompt.splitlines() if line.startswith("Sentence: ")][:-1]
        assert len(training.intersection(shots)) == 5
    assert built.results["chat/en/all/unanswered"]["value"] == 1
    assert built.results["chat/medreadme+jargon/mean/pearson"]["count"] == 21
    texts = ["We all go home.", "I have sisters."]
    assert glotforge.rate(texts, "en", model="chat", workspace=built.workspace.root) == [
        (2, "A2"),
        (None, None),
    ]


def test_explain_shows_the_taggers_spans_in_english_and_the_detectors_elsewhere(built, tmp_path):
    (tmp_path / "texts.txt").write_text("we saw QQ\n")

    def explained(language):
        options = ["-l", language, "-w", built.workspace.root, "--model", built.classifier, "--explain"]
        result = CliRunner().invoke(
            app, [str(tmp_path / "texts.txt"), *map(str, options)], catch_exceptions=False
        )
        row = json.loads(result.stdout)
        assert 1 <= row["readability"] <= 6
        return row["jargon_finder"], row["jargon"]

    span = {"start": 7, "end": 9, "text": "QQ"}
    assert explained("en") == ("tagger jargon", [{**span, "label": "abbr-medical"}])
    assert explained("de") == ("word-frequency detector", [{**span, "label": "abbreviation"}])
    assert built.results["tagger jargon/jargon-spans/all/f1"]["value"] == 1
    with pytest.raises(InputError, match="Jargon cannot be found in ja"):
        explained("ja")


@pytest.mark.parametrize(("model", "message"), [("jargon", "gives no ratings"), ("flesh", "length, flesch")])
def test_what_is_no_rater_is_refused(built, model, message):
    with pytest.raises(ModelError, match=message):
        glotforge.rate(["Hi."], "en", model=model, workspace=built.workspace.root)


def test_training_sentences_that_are_also_tested_are_counted(built):
    assert built.lake.commit(PartitionId("readability_model", "jargon")).drops["medreadme: also_in_test"] == 2


def test_under_a_cap_test_stories_come_first_and_the_rest_are_counted(built):
    scores = PartitionId("readability_scores", "ja")
    splits = {story["story_id"]: story["split"] for story in built.lake.rows(PartitionId("stories", "ja"))}
    assert [splits[row["story_id"]] for row in built.lake.rows(scores)] == ["test"] * 5
    assert built.lake.commit(scores).drops == {"test: over_cap": 5, "validation: over_cap": 2}


def test_the_report_has_table_7_and_marks_what_was_not_run_or_tested(built):
    summary = summarise(built.workspace, [PartitionId("readability_scores", "ja")], ())
    view = section.view(summary)
    table = view["leaderboards"]["medreadme"]
    ours, theirs = cells(table, "Measured"), cells(table, "Published")

    assert (
        ours["medreadme on MedReadMe"]["Mean"].value
        == built.results["medreadme/medreadme/mean/pearson"]["value"]
    )
    assert theirs["RoBERTa-large on MedReadMe"]["Mean"].value == 0.833
    assert "a rater on CompDS" in table.caption.partition("Not run: ")[2]
    assert "five-shot: chat" in ours
    assert [(row[0], row[1], row[-1]) for row in view["levels"].rows] == [("ja", "never tested", 7)]
    assert "Our spans come from the tagger jargon" in render(summary)


def test_the_report_names_the_data_that_a_rater_was_built_from(built, tmp_path):
    copy = shutil.copytree(built.workspace.root, tmp_path / "copy")
    changed = configure(copy, {"experiments.ours.data": ["en"]})

    assert section.summarise(changed)["readability_data"]["ours"] == ["ratings"]


def test_ordering_accuracy_is_grouped_by_level(built):
    def prediction(story, tau, test_set="ja"):
        return {"story_id": story, "test_set": test_set, "tau": tau, "order": [0, 1, 2]}

    predictions = [
        prediction("a", 1),
        prediction("b", -0.5),
        prediction("c", 0),
        prediction("a", -1, "ja-all"),
    ]
    scores = [{"story_id": story, "cefr": level} for story, level in (("a", "A2"), ("b", "A2"), ("c", "C1"))]
    lake = SimpleNamespace(
        commit=lambda _: None,
        rows=lambda _: scores,
        sorted_rows=lambda a: predictions if a.asset == "ordering_predictions" else [],
    )

    workspace = SimpleNamespace(lake=lake, settings=built.workspace.settings, wikis=built.workspace.wikis)
    found = section.summarise(workspace)["ordering_by_level"]

    assert [(r["cefr"], r["stories"], r["tau"], r["pmr"]) for r in found] == [
        ("A2", 2, 0.25, 50),
        ("C1", 1, 0, 0),
    ]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"experiments.medreadme.architecture": "rsrs"}, "uses a model whole"),
        ({"experiments.readability.architecture": "jargon-tagger"}, "learns from MedReadMe"),
    ],
)
def test_settings_that_cannot_work_are_refused(tmp_path, tiny_models, changes, message):
    tiny_workspace(tmp_path, tiny_models)
    with pytest.raises(ConfigError, match=message):
        run(configure(tmp_path, changes), assets=["readability_transfer_metrics"])


def test_transfer_names_an_experiment_that_is_gone(tmp_path, tiny_models, caplog):
    workspace = tiny_workspace(tmp_path, tiny_models, **{"readability.transfer": ["nope"]})

    assert run(workspace, assets=["readability_transfer_metrics"]).failures == []
    assert "readability.transfer names nope" in caplog.text
