"""The paper profile from end to end, with tiny models, and with dumps, Books and an LLM on loopback."""

import json
import re
import shutil

import pytest
import transformers

from glotforge.catalogue import STAGES, open_workspace
from glotforge.download.catalogue import DATASETS
from glotforge.lake.commits import PartitionId
from glotforge.tasks.readability.annotation.sentences import Sentence
from glotforge.tasks.readability.annotation.store import RatingStore
from glotforge.workspace.creation import SAMPLE_DATA, create_workspace
from pipelines.runner import run
from tests.support import tiny_models as build
from tests.support.llm_server import LlmServer
from tests.support.mirror import CONTACT, Mirror
from tests.support.network import no_network
from tests.support.opus import book_xml, publish_opus_books
from tests.support.workspaces import configure, lake_of, tiny_settings

# One of each architecture. The profile's others differ from these only in their data.
EXPERIMENTS = (
    *("ordering", "pairwise-mbert-en", "ordering-random", "ordering-similarity", "ner", "simplification"),
    *("readability", "readability-fine-tuned", "readabert-en", "rsrs", "medreadme"),
)
TASKS = ("ordering", "ner", "readability", "simplification")
FEWER = {
    "wikis": ["en", "sv"],
    "targets": ["fr"],
    "segmentation.splitter": "punkt",
    "ingest.engine": "spark",
    "simplification.corpora": ["asset"],
    "simplification.max_prompted": 2,
    "experiments.simplification.data": ["asset"],
    "experiments.simplification.max_examples": {},
    "experiments.rsrs.max_examples": {"en": 10},
    **{f"experiments.{name}.data": ["en", "fr"] for name in ("readability", "readability-fine-tuned")},
    **{f"experiments.{name}.validations": 1 for name in ("ordering", "readability-fine-tuned", "medreadme")},
    "experiments.rsrs.data": ["en"],
    "experiments.rsrs.test_languages": ["en"],
    "ner.transfer.translate_train": ["align"],
    "ner.transfer.translate_test": ["align"],
    "ner.transfer.max_sentences": 4,
    "projection.max_sentences": 50,
    "projection.tuning.max_pairs": 8,
}


def lay_out_labelled_data(folder):
    """Sample files in the places of the real ones, whose pinned checksums no mirror here could meet."""
    for name in ("ner", "readability"):
        shutil.copytree(SAMPLE_DATA / name, folder / name)
    # Only a phrasebook sentence with no entity is sure to be projected, however the processor rounds.
    training = folder / "ner/en/train.txt"
    training.write_text("\n\n".join([*training.read_text().split("\n\n")[:3], "Rain O\nfalls O\n. O\n"]))
    for path in DATASETS["multisim/asset"].paths(folder):
        path.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(SAMPLE_DATA / "simplification/en" / path.name.removeprefix("ASSET_"), path)
    for path in DATASETS["europarl"].paths(folder):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("Ann\tB-PER\nsees\tO\n\n" * 202)
    marked = {
        "tokens": ["Take", "aspirin"],
        "entities": [[1, 2, "medical-jargon-google-easy"]],
        "split": "test",
    }
    (folder / "readability/medreadme/jargon.json").write_text(json.dumps([marked]))


def stand_ins(models, folder):
    """The kinds of model that only this profile names."""
    config = transformers.AutoConfig.from_pretrained(models.bert, num_labels=6)
    tokenizer = transformers.AutoTokenizer.from_pretrained(models.bert)
    kinds = {"readabert-en": transformers.BertForSequenceClassification, "rsrs": transformers.BertForMaskedLM}
    return {
        "experiments.readability.more_encoders": {str(models.deberta): 1},
        **{
            f"experiments.{name}.encoder": str(build.save(folder / name, kind(config), tokenizer))
            for name, kind in kinds.items()
        },
    }


@pytest.fixture(scope="module")
def built(tmp_path_factory, tiny_models):
    folder = tmp_path_factory.mktemp("paper")
    experiments = open_workspace(create_workspace(folder)).settings.experiments
    kept = {name: experiments[name].model_dump(mode="json", exclude_unset=True) for name in EXPERIMENTS}
    workspace = configure(folder, {"experiments": kept})
    lay_out_labelled_data(workspace.data_folder)
    rated = Sentence("1", "en", "Easy.", "")
    store = RatingStore(workspace.root)
    store.prepare([rated])
    store.submit("ann", [(rated, 1)])

    with Mirror() as mirror, LlmServer(lambda prompt: "3") as llm, no_network():
        for code in ("en", "sv"):
            same_works = {page_id: f"Q{page_id % 100}" for page_id in range(20_000)}
            dump = (SAMPLE_DATA / "wikipedia" / f"{code}wiki-sample.xml").read_bytes()
            # Markers are tuned on names, which the tiny translator keeps only in its phrasebook's sentences.
            dump = re.sub(rb"(== ?Plot ?==\n+)", rb"\1Ann sees the sea. ", dump)
            mirror.add_legacy(f"{code}wiki", "20260101", [dump], page_props=same_works)
        # A passage is kept only if its translation is sound, so one is from the phrasebook too.
        publish_opus_books(mirror, {"Nobody-Rain": book_xml({1: ["Ann sees the sea."], 2: ["Rain falls."]})})
        servers = {f"download.{key}": mirror.url for key in ("mirror", "datasets_mirror", "opus_mirror")}
        servers |= {"download.contact": CONTACT, **llm.settings("llm", TASKS)}
        models = tiny_settings(tiny_models, workspace.settings) | stand_ins(tiny_models, folder / "stand-ins")
        workspace = configure(folder, models | FEWER | servers)
        assert run(workspace).failures == []
    return workspace


def test_every_asset_has_rows_and_a_second_run_needs_no_server(built):
    lake = lake_of(built)
    empty = {
        name: [lake.commit(partition).notes for partition in stage.partition_ids(built)]
        for name, stage in STAGES.items()
        if not any(lake.commit(partition).rows for partition in stage.partition_ids(built))
    }

    # Only users bring corpora and verdicts, and no jargon tagger is among the experiments kept.
    assert set(empty) == {"corpus_translations", "review_verdicts", "jargon_predictions"}, empty
    with no_network():
        assert run(built).built == []

    english, swedish = (lake.sorted_rows(PartitionId("stories", code)) for code in ("en", "sv"))
    held_in = {story["work_id"] for story in english + swedish if story["split"] != "test"}
    tested = [story for story in swedish if story["split"] == "test"]
    leaked = sum(story["work_id"] in held_in for story in tested)
    report = json.loads((built.report_folder / "metrics.json").read_text())
    assert report["corpus"][1]["test_leaked"] == leaked > 0
    counts = {row["result_id"]: row["count"] for row in report["ordering"]}
    assert counts["ordering/sv/all/tau"] == counts["ordering/sv/unseen works/tau"] == len(tested) - leaked
    seen = {"experiment": "ordering", "test_set": "sv", "reason": "work_seen_in_training", "count": leaked}
    assert seen in report["ordering_left_out"]
