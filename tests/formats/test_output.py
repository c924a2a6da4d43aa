import errno
import os

import pytest

from glotforge.errors import InputError
from glotforge.formats.output import open_output


@pytest.mark.parametrize(
    ("failure", "raised"),
    [(KeyboardInterrupt(), KeyboardInterrupt), (OSError(errno.ENOSPC, "No space left"), InputError)],
)
def test_a_failure_leaves_the_old_file_and_no_draft(tmp_path, failure, raised):
    path = tmp_path / "out.jsonl"
    path.write_text("old")
    with pytest.raises(raised), open_output(path) as output:
        output.write("new")
        raise failure
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize(("name", "cause"), [("absent/out.jsonl", "there is no folder"), ("", "is a folder")])
def test_a_bad_path_fails_before_the_work(tmp_path, name, cause):
    with pytest.raises(InputError, match=cause), open_output(tmp_path / name):
        pytest.fail("the work began")


def test_a_link_and_the_permissions_are_kept(tmp_path):
    target, link = tmp_path / "target", tmp_path / "link"
    target.touch(mode=0o600)
    link.symlink_to(target)
    with open_output(link) as output:
        output.write("new")
    assert (link.is_symlink(), target.read_text(), target.stat().st_mode & 0o777) == (True, "new", 0o600)


def test_a_pipe_is_written_in_place():
    reader, writer = os.pipe()
    with open_output(f"/dev/fd/{writer}") as output:
        output.write("é")
    os.close(writer)
    with os.fdopen(reader, "rb") as pipe:
        assert pipe.read() == "é".encode()
