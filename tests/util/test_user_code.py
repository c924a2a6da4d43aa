from pathlib import Path

import pytest

from glotforge.util.errors import GlotforgeError
from glotforge.util.user_code import load_function, split_reference


def test_a_function_is_loaded_as_its_file_now_is(tmp_path: Path) -> None:
    for factor in (2, 3):
        (tmp_path / "mine.py").write_text(f"def times(n):\n    return {factor} * n\n")
        assert load_function("mine.py:times", tmp_path)(5) == 5 * factor


@pytest.mark.parametrize(
    ("code", "reference", "said"),
    [
        ("", "other.py:run", "other.py, which is not a file"),
        ("run = 3", "mine.py:run", "has no function called run"),
        ("def run(:", "mine.py:run", r"SyntaxError.*line 1"),
        ("def run():\n    return 1 / 0", "mine.py:run", r"failed at line 2 \(ZeroDivisionError"),
        ("raise SystemExit(2)", "mine.py:run", r"failed at line 1 \(SystemExit"),
    ],
)
def test_a_fault_is_one_line(tmp_path: Path, code: str, reference: str, said: str) -> None:
    (tmp_path / "mine.py").write_text(code)
    with pytest.raises(GlotforgeError, match=said):
        load_function(reference, tmp_path)()


def test_a_reference_has_a_file_and_a_name() -> None:
    assert split_reference(r"C:\code\mine.py:run") == (r"C:\code\mine.py", "run")
    with pytest.raises(ValueError, match="a colon"):
        split_reference("mine.py")
