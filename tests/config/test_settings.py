import pytest

from glotforge.catalogue import open_workspace
from glotforge.util.errors import ConfigError, InputError
from glotforge.workspace.creation import SAMPLE_DATA, create_workspace
from glotforge.workspace.new_language import add_language
from pipelines.first_download import describe_first_download
from tests.support.workspaces import configure, tiny_workspace


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"stories.max_trian": 5}, "stories.max_trian is not a setting. Did you mean max_train?"),
        ({"experiments.ner.epoch": 5}, "experiments.ner.epoch is not a setting. Did you mean epochs?"),
        ({"seed": "soon"}, "seed is 'soon'"),
        ({"experiments.ner.architecture": "crf"}, "experiments.ner: architecture is 'crf'"),
        ({"experiments.ordering.data": ["en", "mixed"]}, "experiments.ordering.data holds 'mixed'"),
        ({"experiments.ner.max_examples": {"de": 1}}, "max_examples.de is not in data"),
        ({"wikis": ["en", "xx"]}, "wikis holds 'xx', which has no language file"),
        ({"wikis": ["../en"]}, "wikis.0 is '../en'"),
        ({"targets": ["en"]}, "targets holds en"),
        ({"code_switching.targets": ["ja"]}, "ja, which is not in targets"),
        ({"format": 2, "novelty": True}, "format is 2.*Upgrade glotforge"),
        (
            {
                "experiments.b": {
                    "task": "ordering",
                    "architecture": "one-pass",
                    "encoder": "x",
                    "data": ["en"],
                    "default": True,
                },
                "experiments.ordering.default": True,
            },
            "b.* share a task",
        ),
    ],
)
def test_a_mistake_names_the_file_and_the_key(tmp_path, changes, message):
    create_workspace(tmp_path, "cpu")

    with pytest.raises(ConfigError, match=f"glotforge.toml: .*{message}"):
        configure(tmp_path, changes)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_settings_saved_on_windows_read_the_same(tmp_path, encoding):
    clean, path = open_workspace(create_workspace(tmp_path, "cpu")).settings, tmp_path / "glotforge.toml"
    path.write_bytes(path.read_text().replace("\n", "\r\n").replace('"de"', '"DE"').encode(encoding))

    assert open_workspace(tmp_path).settings == clean


def test_init_never_overwrites_a_workspace(tmp_path):
    create_workspace(tmp_path, "cpu")

    with pytest.raises(ConfigError, match="is a workspace already"):
        create_workspace(tmp_path, "sample")
    assert open_workspace(tmp_path).settings.profile == "cpu"


def test_only_a_workspace_without_a_data_folder_downloads_dumps(tmp_path):
    assert "GB of dumps" in describe_first_download(open_workspace(create_workspace(tmp_path / "a")))
    assert "dumps" not in describe_first_download(
        open_workspace(create_workspace(tmp_path / "b", "paper", SAMPLE_DATA))
    )


def test_wikis_without_input_are_left_out(tmp_path, reference_data):
    workspace = open_workspace(create_workspace(tmp_path, "cpu", reference_data))

    assert workspace.wikis == ["en", "es", "it", "ja", "pt", "zh"]
    assert "de, fa, fr, sv, tr, uk" in workspace.left_out_notice


def test_adding_a_language_keeps_comments_and_adds_a_target_only_if_covered(tmp_path, tiny_models, caplog):
    tiny_workspace(tmp_path, tiny_models, wikis=["en"], targets=[])
    dump = tmp_path / "data" / "wikipedia" / "itwiki-sample.xml"

    assert add_language(open_workspace(tmp_path), "FR") == ["wikis", "targets"]
    assert add_language(open_workspace(tmp_path), "fr") == []
    assert add_language(open_workspace(tmp_path), "it", dump) == ["wikis", "data.dumps"]
    with pytest.raises(InputError, match=r"absent\.xml is not a file"):
        add_language(open_workspace(tmp_path), "es", tmp_path / "absent.xml")

    settings = open_workspace(tmp_path).settings
    assert (settings.wikis, settings.targets) == (("en", "fr", "it"), ("fr",))
    assert settings.data.dumps == {"it": ("data/wikipedia/itwiki-sample.xml",)}
    assert "it is not added as a target" in caplog.text
    assert "# The wikis of the corpus" in (tmp_path / "glotforge.toml").read_text()
