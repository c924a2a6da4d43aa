import hashlib
import os

import pytest

from glotforge.util.checksums import REMEMBER_FROM_BYTES, Checksums

OLD, NEW = (letter * REMEMBER_FROM_BYTES for letter in (b"a", b"b"))


@pytest.mark.parametrize("written", ["dump", "download"])
def test_a_large_file_replaced_with_the_same_size_and_time_is_read_again(tmp_path, written):
    checksums, path = Checksums(tmp_path / "memos"), tmp_path / "dump"
    path.write_bytes(OLD)
    then = path.stat()
    assert checksums.of(path) == hashlib.sha256(OLD).hexdigest()

    (tmp_path / written).write_bytes(NEW)
    os.utime((tmp_path / written).replace(path), ns=(then.st_atime_ns, then.st_mtime_ns))

    assert checksums.of(path) == hashlib.sha256(NEW).hexdigest()


def test_rereading_corrects_what_was_remembered(tmp_path):
    checksums, path = Checksums(tmp_path / "memos"), tmp_path / "dump"
    path.write_bytes(OLD)
    right = checksums.of(path)
    next(checksums.folder.iterdir()).write_text("0" * 64)

    assert [checksums.of(path, reread) for reread in (False, True, False)] == ["0" * 64, right, right]
