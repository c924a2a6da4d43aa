"""The command, with the published T5-small, whose vocabulary lacks most accents."""

import json

import pytest
from huggingface_hub import try_to_load_from_cache

from tests.support.workspaces import glotforge

MODEL = "google-t5/t5-small"
KEPT = {
    "Zoë Dvořák met José Muñoz in Łódź.": ["Zoë Dvořák", "José Muñoz", "Łódź"],
    "The sign read 東京 in red paint.": ["東京"],
    "See https://example.org/a?b=1&c=~2 today.": ["https://example.org/a?b=1&c=~2"],
    "He wrote: “I am sorry. I will not come back. Sell the house.” She wept.": ["nicht", "Haus"],
}


@pytest.mark.skipif(not try_to_load_from_cache(MODEL, "model.safetensors"), reason=f"{MODEL} is not cached")
def test_unknown_characters_and_quoted_sentences_come_through(tmp_path, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    (tmp_path / "glotforge.toml").write_text(f'wikis = []\n[translation]\nmodel = "{MODEL}"\nbeam_size = 1')
    (tmp_path / "in.jsonl").write_text("".join(json.dumps({"text": text}) + "\n" for text in KEPT))

    result = glotforge("translate", "in.jsonl", "--from", "en", "--to", "de", cwd=tmp_path)

    assert result.returncode == 0, result.stderr
    for line, (text, kept) in zip(result.stdout.splitlines(), KEPT.items(), strict=True):
        translation = json.loads(line)["translation"]
        assert [part for part in kept if part not in (translation or "")] == [], (text, translation)
