"""The commands and functions in an empty folder, and models that are named by their folders."""

import json
import shutil
import tomllib
from pathlib import Path

import huggingface_hub.constants
import openpyxl
import pytest
import torch
import transformers
from typer.testing import CliRunner

import glotforge
from glotforge.spans import Span
from glotforge.util.errors import ConfigError, InputError, ModelError
from pipelines.cli import app
from tests.support.network import no_network
from tests.support.tiny_models import SHAPE, save


@pytest.fixture
def here(tmp_path, monkeypatch):
    """An empty current folder, beside an empty cache folder and an empty cache of the hub."""
    (folder := tmp_path / "here").mkdir()
    monkeypatch.chdir(folder)
    monkeypatch.setattr("glotforge.workspace.model_cache.user_cache_path", lambda name: tmp_path / name)
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_OFFLINE", True)
    with no_network():
        yield folder


def cache_as(name, folder):
    repository = Path(huggingface_hub.constants.HF_HUB_CACHE, f"models--{name.replace('/', '--')}")
    shutil.copytree(folder, repository / "snapshots" / ("a" * 40))
    (repository / "refs").mkdir()
    (repository / "refs" / "main").write_text("a" * 40)


def output_of(line):
    result = CliRunner().invoke(app, line.split(), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def rows_of(line):
    return [json.loads(row) for row in output_of(line).splitlines()]


def constant_tagger(folder, tiny_models, tag, kind=transformers.BertForTokenClassification):
    """Gives every word this tag."""
    tokenizer = transformers.AutoTokenizer.from_pretrained(tiny_models.bert)
    shape = SHAPE | {"vocab_size": len(tokenizer), "id2label": {0: "O", 1: tag}}
    model = kind(kind.config_class(**shape))
    model.classifier.bias.data = torch.tensor([0.0, 50.0])
    return save(folder, model, tokenizer)


def test_version():
    project = tomllib.loads((Path(__file__).parents[3] / "pyproject.toml").read_text())["project"]

    assert output_of("--version") == f"glotforge {project['version']}\n"


def test_tag_with_a_hub_model(here, tiny_models, tmp_path):
    cache_as("dslim/bert-base-NER", constant_tagger(tmp_path / "m", tiny_models, "B-MISC"))
    Path("in.txt").write_text("Rain falls here.\n")

    (row,) = rows_of("tag in.txt --language en --model dslim/bert-base-NER")

    assert [(span["text"], span["label"]) for span in row["spans"]][:2] == [
        ("Rain", "MISC"),
        ("falls", "MISC"),
    ]
    assert [path.name for path in here.iterdir()] == ["in.txt"]


@pytest.mark.parametrize(
    ("tag", "ends"),
    [("U-GENE", [1, 2]), ("B_GENE", [1, 2]), ("L-GENE", [1, 2]), ("GENE", [2]), ("I-GENE", [2])],
)
def test_a_checkpoint_keeps_its_own_types_in_any_scheme(here, tiny_models, tag, ends):
    constant_tagger(Path("mine"), tiny_models, tag)

    (tagged,) = glotforge.tag([["p53", "kinase"]], "en", model="mine")

    assert [(span.end, span.label) for span in tagged.sentence.spans] == [(end, "GENE") for end in ends]


def test_a_decoder_tags_too(here, tiny_models):
    folder = constant_tagger(Path("mine"), tiny_models, "S-GENE", transformers.GPT2ForTokenClassification)
    transformers.GPT2Tokenizer({"<|endoftext|>": 0, "Ġ": 1, "a": 2}, merges=[]).save_pretrained(folder)

    assert glotforge.tag([["a"], ["aa"]], "en", model=folder)[1].sentence.spans == (Span(0, 1, "GENE"),)


def test_rate_with_a_formula(here):
    Path("in.txt").write_text("The cat sat.\nConstitutional interpretation necessitates deliberation.\n")

    # Flesch gives them 119 and under -150, which lie beyond the two ends of the scale.
    assert [row["cefr"] for row in rows_of("rate in.txt --language en --model flesch")] == ["A1", "C2"]
    assert rows_of("rate in.txt --language en --model length --explain")[0]["jargon"] == []
    assert [path.name for path in here.iterdir()] == ["in.txt"]


def test_project_by_alignment(here, tiny_models, tmp_path):
    cache_as("google-bert/bert-base-multilingual-cased", tiny_models.bert)
    Path("en.conll").write_text("Ann B-PER\nsees O\nit O\n. O\n")
    Path("de.txt").write_text("Ann sieht es.\n")

    found = output_of("project en.conll --from en --to de --target de.txt --method align")

    assert found == "Ann B-PER\nsieht O\nes O\n. O\n\n"
    assert sorted(path.name for path in here.iterdir()) == ["de.txt", "en.conll"]
    assert (tmp_path / "glotforge" / "projections" / "projections.results").is_file()


def test_translate_and_project_with_a_named_translator(here, tiny_models):
    shutil.copytree(tiny_models.nllb, "nllb")
    Path("in.txt").write_text("Rain falls.\n")
    Path("en.conll").write_text("Ann B-PER\nsees O\nthe O\nsea O\n. O\n")

    assert rows_of("translate in.txt --from en --to fr --model nllb")[0]["translation"] == "Il pleut."
    projected = output_of("project en.conll --from en --to de --method easyproject --translator nllb")
    assert projected == "Anna B-PER\nsieht O\ndas O\nMeer O\n. O\n\n"
    assert sorted(path.name for path in here.iterdir()) == ["en.conll", "in.txt", "nllb"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("tag in.jsonl -l en", "such as dslim/bert-base-NER.*glotforge init DIR.*--select ner_model"),
        ("rate in.jsonl -l en", "such as length or flesch.*--select readability_model"),
        ("order in.jsonl", "the folder of a trained model.*--select ordering_model"),
        ("simplify in.jsonl --model mine", "called 'mine', nor a folder.*--select simplification_model"),
        ("tag in.jsonl -l en --model ./gone", "gone is not a model's folder"),
        ("rate in.jsonl -l en --model flesch -w gone", "gone is not a workspace"),
        ("rate in.jsonl -l en --model flesch -w .", "here is not a workspace"),
        ("-w . rate in.jsonl -l en --model flesch", "here is not a workspace"),
    ],
)
def test_what_is_missing_is_explained(here, line, message):
    Path("in.jsonl").write_text('{"text": "It rains.", "sentences": ["A.", "B."]}\n')

    with pytest.raises((ConfigError, ModelError), match=message):
        output_of(line)


def test_misnamed_settings_are_not_passed_over(here):
    Path("glotforge.toml.txt").touch()

    with pytest.raises(ConfigError, match="Rename it"):
        glotforge.rate(["It rains."], "en", model="flesch")


def test_a_column_of_another_name_goes_to_a_workbook(here):
    Path("in.csv").write_text("text;Review Body\nx;It rains. We stay.\n")
    Path("in.jsonl").write_text('{"body": 1984}\n')

    output_of("segment in.csv -l en --column review_body -o out.xlsx")

    assert list(openpyxl.load_workbook("out.xlsx").active.values) == [
        ("text", "review_body", "sentences"),
        ("x", "It rains. We stay.", '["It rains.", "We stay."]'),
    ]
    assert rows_of("segment in.jsonl -l en --column body") == [{"body": "1984", "sentences": ["1984"]}]
    for line in ("segment in.jsonl -l en", "segment in.csv -l en --column body"):
        with pytest.raises(InputError, match=r"only '.*name another with --column"):
            output_of(line)


def test_tag_reads_a_column_and_loses_no_other(here, tiny_models):
    Path("in.csv").write_text("text,body\nx,Ann\n")
    constant_tagger(Path("mine"), tiny_models, "B-PER")

    output_of("tag in.csv -l en --column body --model mine -o out.xlsx")

    row = dict(zip(*openpyxl.load_workbook("out.xlsx").active.values, strict=True))
    assert (row["text (input)"], row["body"], row["text"]) == ("x", "Ann", "Ann")
    assert [span["text"] for span in json.loads(row["spans"])] == ["Ann"]


def test_a_copied_model_answers_as_it_did_in_its_workspace(built_workspace, here):
    text, story = "Ann sees the sea in Rome.", ["Rain falls.", "Ann runs.", "It ends."]
    calls = {
        "ner": lambda **where: glotforge.tag([text.split()], "en", **where),
        "readability": lambda **where: glotforge.rate([text], "en", **where),
        "ordering": lambda **where: glotforge.order([story], **where),
        "simplification": lambda **where: glotforge.simplify([text], "en", **where),
    }
    root = built_workspace.root
    for task, call in calls.items():
        name = built_workspace.settings.default_experiment(task)
        copy = shutil.copytree(built_workspace.model_folder(task, name), Path(f"my {task}"))
        expected = call(workspace=root)

        assert call(model=str(copy)) == call(model=copy, workspace=root) == expected

        broken = copy.rename(name)
        for file in broken.glob("*.safetensors"):
            file.write_bytes(file.read_bytes()[:100])
        assert call(model=name, workspace=root) == expected  # An experiment's name wins.
        with pytest.raises(ModelError):
            call(model=name)
        with pytest.raises(ModelError, match=f"is for {task}, not"):
            calls["ner" if task == "ordering" else "ordering"](model=name)
        shutil.rmtree(broken)
