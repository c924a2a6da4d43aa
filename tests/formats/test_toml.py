import pytest

from glotforge.formats.toml import Section, load_toml
from glotforge.util.errors import ConfigError, GlotforgeError


class Example(Section):
    name: str = ""
    rate: float = 0


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('name = "C:\\Users\\ana"', "single quotes"),
        ("name = “Ana”", "curly quotes"),
        ("rate =\xa01", "no-break"),
        ("rate = 0,5", "decimal point"),
        ("rate = True", "lower case"),
        ("name = Ana", "text in quotes"),
    ],
)
def test_a_slip_is_named_with_its_line(tmp_path, line, cause):
    (tmp_path / "a.toml").write_text(f"# C:\\Temp\n{line}\n", encoding="utf-8")

    with pytest.raises(ConfigError, match=f"line 2.*{cause}"):
        load_toml(tmp_path / "a.toml", Example)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_file_pasted_with_its_fence_into_a_windows_editor(tmp_path, encoding):
    text = '```toml\r\nname = "Données de l’été"\r\nrate = 0.5\r\n```'
    (tmp_path / "a.toml").write_bytes(text.encode(encoding))

    assert load_toml(tmp_path / "a.toml", Example) == Example(name="Données de l’été", rate=0.5)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a." * 400_000 + "a = 1", "nested too deeply"),
        ("a = " + "[" * 400_000, "nested too deeply"),
        ("# a comment\n" * 100_000, "more than 1,000,000 characters"),
    ],
    ids=["keys", "lists", "size"],
)
def test_limits(tmp_path, text, message):
    (tmp_path / "a.toml").write_text(text)

    with pytest.raises(GlotforgeError, match=message):
        load_toml(tmp_path / "a.toml", Example)
