"""Names the encoding of a user's file: UTF-8 if it is valid, else what charset-normalizer finds."""

import codecs
from pathlib import Path
from typing import IO

from glotforge.errors import InputError
from glotforge.formats.compression import first_bytes
from glotforge.formats.limits import MEBIBYTE
from glotforge.progress import notice

UNICODE_ENCODINGS = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]
WINDOWS_ENCODINGS = [
    *("cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256"),
    *("cp932", "gb18030", "cp949", "cp950"),
]
SAMPLE_BYTES = 2**16


def find_encoding(stream: IO[bytes], path: Path) -> str:
    """The codec to read `stream` with. Anything that had to be inferred is announced."""
    head = first_bytes(stream, SAMPLE_BYTES)
    if b"\0" in head or head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return _detect(head, UNICODE_ENCODINGS, path)
    line = _first_line_outside_utf8(stream)
    if line is None:
        return "utf-8-sig"
    sample = _lines_outside_ascii(stream)
    if _is_mostly_utf8(sample):
        raise InputError(
            f"{path}, line {line}: this line is not UTF-8, though the rest is. "
            "Correct it and save the file as UTF-8."
        )
    return _detect(sample, WINDOWS_ENCODINGS, path)


def _detect(sample: bytes, candidates: list[str], path: Path) -> str:
    from charset_normalizer import from_bytes

    match = from_bytes(sample, cp_isolation=candidates, preemptive_behaviour=False).best()
    if match is None or "\0" in str(match):
        raise InputError(f"{path} is not text in a known encoding. Save it as UTF-8 text, CSV or .xlsx.")
    if not match.bom:
        examples = [word[:20] for word in str(match).split() if not word.isascii()][:3]
        notice(
            f"{path} is not UTF-8 and was read as {match.encoding}"
            + (f" ({' '.join(examples)})" if examples else "")
            + ". If that is wrong, save it as UTF-8."
        )
    return match.encoding


def _first_line_outside_utf8(stream: IO[bytes]) -> int | None:
    decoder = codecs.getincrementaldecoder("utf-8")()
    line = 1
    try:
        while chunk := stream.read(MEBIBYTE):
            line += decoder.decode(chunk).count("\n")
        decoder.decode(b"", final=True)
    except UnicodeDecodeError as error:
        return line + error.object[: error.start].count(b"\n")
    return None


def _lines_outside_ascii(stream: IO[bytes]) -> bytes:
    """The lines that tell encodings apart. In an English file they may be few and far down."""
    stream.seek(0)
    sample = bytearray()
    while len(sample) < SAMPLE_BYTES and (line := stream.readline(MEBIBYTE)):
        if not line.isascii():
            sample += line
    return bytes(sample)


def _is_mostly_utf8(sample: bytes) -> bool:
    text = sample.decode("utf-8", errors="replace")
    invalid = text.count("\N{REPLACEMENT CHARACTER}")
    valid = sum(not character.isascii() for character in text) - invalid
    return valid >= invalid
