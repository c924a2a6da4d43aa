"""Names the encoding of a user's file: UTF-8 if it is valid, else what chardet finds."""

import codecs
from pathlib import Path
from typing import IO

from glotforge.formats.compression import first_bytes
from glotforge.formats.limits import MEBIBYTE
from glotforge.util.errors import InputError
from glotforge.util.progress import notice

WIDE_ENCODINGS = ["utf-16", "utf-16-le", "utf-16-be", "utf-32"]
WESTERN = "cp1252"
WINDOWS_ENCODINGS = [
    *(WESTERN, "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256"),
    *("cp932", "gb18030", "cp949", "cp950"),
]
# With an accent or two to go on, the candidates are all but tied, and the commonest is the best choice.
TIED_CONFIDENCE = 0.03
SAMPLE_BYTES = 2**16
CONTEXT_BYTES = 100


def find_encoding(stream: IO[bytes], path: Path) -> str:
    """The codec to read `stream` with. A Windows encoding can only be inferred, so it is announced."""
    head = first_bytes(stream, SAMPLE_BYTES)
    is_wide = b"\0" in head or head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    if is_wide and (encoding := _detect(head, path)) in WIDE_ENCODINGS:
        return encoding
    line = _first_line_outside_utf8(stream)
    if line is None:
        return "utf-8-sig"
    sample = _lines_outside_ascii(stream)
    encoding = _detect(sample, path)
    if _is_mostly_utf8(sample):
        raise InputError(
            f"{path}, line {line}: this line is not UTF-8, though the rest is. "
            "Correct it and save the file as UTF-8."
        )
    words = sample.decode(encoding, errors="replace").split()
    examples = " ".join([word[:20] for word in words if not word.isascii()][:3])
    notice(
        f"{path} is not UTF-8 and was read as {encoding} ({examples}). If that is wrong, save it as UTF-8."
    )
    return encoding


def _detect(sample: bytes, path: Path) -> str:
    import chardet

    guesses = chardet.detect_all(
        sample,
        ignore_threshold=True,
        compat_names=False,
        include_encodings=WIDE_ENCODINGS + WINDOWS_ENCODINGS,
    )
    tied = [
        guess["encoding"]
        for guess in guesses
        if guess["encoding"] and guess["confidence"] >= guesses[0]["confidence"] - TIED_CONFIDENCE
    ]
    if not tied:
        raise InputError(f"{path} is binary data, not text. Save its content as UTF-8 text.")
    # chardet reports cp950 as its Hong Kong relative, whose punctuation differs.
    return WESTERN if WESTERN in tied else tied[0].replace("big5hkscs", "cp950")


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
    """The lines that tell encodings apart, which in an English file may be few and far down.

    Each comes with the text before it, since a CoNLL line is too short to show its language.
    """
    stream.seek(0)
    sample, before = bytearray(), b""
    while len(sample) < SAMPLE_BYTES and (line := stream.readline(MEBIBYTE)):
        if line.isascii():
            before = (before + line)[-CONTEXT_BYTES:]
        else:
            sample += before + line
            before = b""
    return bytes(sample)


def _is_mostly_utf8(sample: bytes) -> bool:
    text = sample.decode("utf-8", errors="replace")
    invalid = text.count("\N{REPLACEMENT CHARACTER}")
    valid = sum(not character.isascii() for character in text) - invalid
    return valid >= invalid
