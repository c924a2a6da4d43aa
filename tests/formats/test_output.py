import errno
import os
from pathlib import Path

import pytest

from glotforge.formats.output import open_output
from glotforge.util.errors import InputError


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


@pytest.mark.parametrize("mode", ["a", "w"])
@pytest.mark.parametrize("folder", ["/dev/fd", "/proc/self/fd", "/proc/thread-self/fd"])
def test_a_file_that_the_shell_opened_is_added_to(tmp_path, folder, mode):
    if not Path(folder).is_dir():
        pytest.skip(f"this system has no {folder}")
    with (tmp_path / "all").open(mode) as file:
        print("before", file=file, flush=True)
        (tmp_path / "link").symlink_to(f"{folder}/{file.fileno()}")
        for name in (f"{folder}/{file.fileno()}", tmp_path / "link"):
            with open_output(name) as output:
                output.write("ours\n")
    assert (tmp_path / "all").read_text() == "before\nours\nours\n"
