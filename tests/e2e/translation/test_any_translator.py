"""Task C and NER in MultiSO's languages, from a table, parallel text, a server and a function."""

import json
import shutil

import pytest

from glotforge.api.to_translate import write_to_translate
from glotforge.build.status import statuses
from glotforge.catalogue import STAGES
from glotforge.lake.commits import PartitionId
from glotforge.util.errors import TableError
from pipelines.runner import run
from tests.support.llm_server import LlmServer
from tests.support.workspaces import configure, tiny_workspace

ENGLISH = ["Ann sees the sea.", "Rain falls on the town.", "The old boat leaves the harbour."]
BOOK = {
    "fa": ["آن دریا را می‌بیند.", "باران بر شهر می‌بارد.", "قایق قدیمی بندر را ترک می‌کند."],
    "fr": ["Ann voit la mer.", "La pluie tombe sur la ville.", "Le vieux bateau quitte le port."],
    "ja": ["アンは海を見る。", "町に雨が降る。", "古い船が港を出る。"],
    "uk": ["Енн бачить море.", "Дощ падає на місто.", "Старий човен залишає гавань."],
}
INTO = {code: dict(zip(ENGLISH, texts, strict=True)) for code, texts in BOOK.items()}
ORIGINS = {"fa": "file fa.jsonl", "fr": "file fr.txt", "ja": "llm big-model", "uk": "function mt.py:run"}


def test_stories_switch_and_entities_project_with_every_kind_of_translator(tmp_path, tiny_models):
    translators = {
        "table": {"targets": ["fa"], "file": "{target}.jsonl"},
        "lines": {"targets": ["fr"], "file": "fr.txt", "originals": "en.txt"},
        "server": {"targets": ["ja"], "llm": "big"},
        "code": {"targets": ["uk"], "function": "mt.py:run"},
    }
    changes = {
        "wikis": ["en"],
        "targets": list(BOOK),
        "translators": translators,
        "ner.max_tagged_stories": 0,
    }
    changes |= {
        "translation.model": "not/needed",
        "translation.max_train": 1000,
        "projection.method": "fused",
    }
    with LlmServer(lambda prompt: INTO["ja"].get(prompt.splitlines()[-1], "")) as server:
        workspace = tiny_workspace(tmp_path, tiny_models, **server.settings("big", []) | changes)
        data = workspace.data_folder
        (tmp_path / "mt.py").write_text(f"def run(texts, *_):\n    return list(map({INTO['uk']}.get, texts))")
        (data / "ner/en/train.txt").write_text("Ann B-PER\nsees O\nthe O\nsea O\n. O\n")
        shutil.rmtree(data / "wikipedia")
        plots = ({"title": f"Boat {n}", "text": " ".join(ENGLISH[n:] + ENGLISH[:n])} for n in range(3))
        (data / "plots/en.jsonl").write_text("\n".join(map(json.dumps, plots)))
        with pytest.raises(TableError, match="--select stories"):
            write_to_translate("en", "fa", tmp_path / "fa.jsonl", tmp_path)

        assert run(workspace, [], ["translations", "ner_source"]).failures == []
        assert (
            "to-translate --from en --to fa"
            in workspace.lake.commit(PartitionId("translations", "fa")).notes[0]
        )
        write_to_translate("en", "fa", tmp_path / "fa.jsonl", tmp_path)
        asked = list(map(json.loads, (tmp_path / "fa.jsonl").read_text().splitlines()))
        done = (row | {"translation": INTO["fa"][row["text"]]} for row in asked)
        (data / "fa.jsonl").write_text("\n".join(map(json.dumps, done)))
        write_to_translate("en", "fr", data / "en.txt", tmp_path)
        (data / "fr.txt").write_text(
            "\n".join(map(INTO["fr"].get, (data / "en.txt").read_text().splitlines()))
        )
        assert run(workspace, [], ["code_switched_stories", "ner_silver", "ner_projections"]).failures == []

    lake, stories = workspace.lake, workspace.lake.sorted_rows(PartitionId("code_switched_stories"))
    assert len(stories) == lake.commit(PartitionId("stories", "en")).rows > 0
    for story in stories:
        columns = (story[name] for name in ("english_sentences", "languages", "sentences", "translators"))
        for english, code, sentence, origin in zip(*columns, strict=True):
            assert (sentence, origin) == (
                (english, "") if code == "en" else (INTO[code][english], ORIGINS[code])
            )
    for code, origin in ORIGINS.items():
        rows = lake.sorted_rows(PartitionId("translations", code))
        assert {(row["text"], row["translator"]) for row in rows} == {(text, origin) for text in BOOK[code]}
        compared = {row["method"]: row for row in lake.rows(PartitionId("ner_projections", code))}
        assert set(compared) == {"align", "fused", *(["easyproject"] if code in ("ja", "uk") else [])}
        assert "".join(compared["fused"]["tokens"]) == BOOK[code][0].replace(" ", "")
        notes = lake.commit(PartitionId("ner_projections", code)).notes
        assert any("codec needs the translator's probabilities" in note for note in notes)

    (data / "fr.txt").write_text((data / "fr.txt").read_text().replace("la mer", "l'océan"))
    states = statuses(STAGES, configure(tmp_path, {"translators.table.targets": ["fa", "de"]}))
    assert [code for code in BOOK if states[PartitionId("translations", code)].state == "stale"] == ["fr"]
