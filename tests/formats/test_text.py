import bz2
import gzip
import lzma
import os
import random
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from glotforge.formats.limits import MAX_LINE_CHARACTERS, MEBIBYTE
from glotforge.formats.text import read_lines, read_text
from glotforge.util.errors import InputError

TEXT = 'seed = 3\n# Jörg’s café\ndir = "données"\n'


@pytest.fixture
def saved(tmp_path):
    def save(content):
        path = tmp_path / "mes données.txt"
        path.write_bytes(content)
        return path

    return save


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_text_is_the_same_however_it_was_saved(saved, encoding, line_end):
    assert read_text(saved(TEXT.replace("\n", line_end).encode(encoding))) == TEXT


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1252", "El niño pasó el año en España.\n"),
        ("cp1252", "Secondo la guida la città vecchia è molto più bella di notte ".replace(" ", " O\n")),
        ("cp1250", "A gyönyörű erdőben három őz legelészett a tűző napon.\n"),
        ("cp1251", "Дід Остап залишає онуці стару пасіку.\n"),
        ("cp1254", "Yaşlı kadın tarlasını satmayı reddeder ve komşuları da ona katılır.\n"),
        ("cp932", "山村の郵便局に宛名のない手紙が届く。\n"),
        ("cp950", "老船夫在江邊撿到一個迷路的男孩，他說：「你好‧再見。」\n"),
        ("cp874", "ชาวประมงแก่พบเด็กชายหลงทางที่ริมแม่น้ำ\n"),
        ("gb18030", "老船夫在江边捡到一个迷路的男孩。\n"),
    ],
)
def test_a_windows_encoding_is_read_and_announced(saved, caplog, encoding, text):
    assert read_text(saved(text.encode(encoding))) == text
    assert f"was read as {encoding}" in caplog.text


def test_an_accent_far_down_decides_the_encoding(saved):
    lines = read_lines(saved(b"Plain words.\n" * 100_000 + "Le café est fermé.".encode("cp1252")))
    assert lines[-1] == "Le café est fermé."


def test_utf8_is_read_in_silence_however_late_its_first_accent(saved, caplog):
    assert read_lines(saved((b"Plain words. " * 100 + b"\n") * 4000 + "café".encode()))[-1] == "café"
    assert not caplog.text


def test_a_code_page_that_shows_only_past_the_sample_is_refused_by_line(saved):
    with pytest.raises(InputError, match="line 4001: the file starts as utf-8 but does not go on so"):
        read_text(saved((b"Plain words. " * 100 + b"\n") * 4000 + b"caf\xe9 noir\n"))


def test_one_damaged_line_does_not_turn_utf8_into_another_encoding(saved):
    with pytest.raises(InputError, match="line 2: the file starts as utf-8 but does not go on so"):
        read_text(saved("Grüße aus Köln\n".encode() + b"caf\xe9\n"))


@pytest.mark.parametrize("compress", [gzip.compress, bz2.compress, lzma.compress])
def test_compression_is_known_by_content_and_damage_is_named(saved, compress):
    packed = compress(TEXT.encode("utf-16"))
    assert read_text(saved(packed)) == TEXT
    with pytest.raises(InputError, match="damaged or cut short"):
        read_text(saved(packed[:-12]))


def test_only_line_ends_split_lines(saved):
    assert read_lines(saved("a\u2028b\x0cc\n\nd".encode())) == ["a\u2028b\x0cc", "", "d"]


def test_a_pipe_is_read_like_a_file():
    reader, writer = os.pipe()
    os.write(writer, gzip.compress(TEXT.encode()))
    os.close(writer)
    assert read_text(f"/dev/fd/{reader}") == TEXT
    os.close(reader)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"\xef\xbb\xbf \r\n", "is empty"),
        (random.Random(0).randbytes(4000), "binary data"),
        (b"%PDF-1.7\n", "PDF"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "old or password-protected"),
        (b"A first line of text.\nA second line of text.\0\n", "binary data"),
    ],
    ids=["empty", "blank", "random", "pdf", "xls", "nul"],
)
def test_what_is_not_text_is_refused(saved, content, cause):
    with pytest.raises(InputError, match=cause):
        read_text(saved(content))


def test_a_missing_file_and_a_folder_are_told_apart(tmp_path):
    with pytest.raises(InputError, match="does not exist"):
        read_text(tmp_path / "absent")
    with pytest.raises(InputError, match="is a folder"):
        read_text(tmp_path)


def test_the_line_limit_is_exact(saved):
    assert len(read_lines(saved(b"a" * MAX_LINE_CHARACTERS + b"\r\nb"))) == 2
    with pytest.raises(InputError, match="line 2: the line has more than 10,000,000"):
        read_lines(saved(b"b\n" + b"a" * (MAX_LINE_CHARACTERS + 1)))


def test_a_file_that_unpacks_to_a_gibibyte_is_refused_in_little_memory(saved):
    path = saved(gzip.compress(b"\n" * MEBIBYTE) * 1024)
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match="unpacks to more than 128 MiB"):
            read_lines(path)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 64 * MEBIBYTE


@given(content=st.binary(max_size=60), start=st.sampled_from([b"", b"\xff\xfe", b"\x1f\x8b", b"caf\xe9 "]))
def test_any_bytes_give_text_or_a_one_line_message(tmp_path_factory, content, start):
    path = tmp_path_factory.getbasetemp() / "any"
    path.write_bytes(start + content)
    try:
        assert read_text(path).strip()
    except InputError as error:
        assert "\n" not in str(error)


def test_lines_in_a_markdown_fence_stay_aligned_with_other_files(tmp_path):
    (tmp_path / "a.txt").write_text("\n```text\nOne.\n\nThree.\n```\n")

    assert read_lines(tmp_path / "a.txt") == ["One.", "", "Three."]
