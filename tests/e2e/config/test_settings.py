import pytest

from glotforge.catalogue import open_workspace
from glotforge.util.errors import InputError
from glotforge.workspace.new_language import add_language
from tests.support.workspaces import tiny_workspace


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
