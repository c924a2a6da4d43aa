import pytest

from glotforge.catalogue import open_workspace
from glotforge.util.errors import ConfigError
from glotforge.workspace.creation import create_workspace
from tests.support.workspaces import configure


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


def test_wikis_without_input_are_left_out(tmp_path, reference_data):
    workspace = open_workspace(create_workspace(tmp_path, "cpu", reference_data))

    assert workspace.wikis == ["en", "es", "it", "ja", "pt", "zh"]
    assert "de, fa, fr, sv, tr, uk" in workspace.left_out_notice
