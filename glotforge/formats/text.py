"""Turns a user's file into text, whatever its compression, encoding and line ends."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from glotforge.formats.compression import first_bytes, open_bytes
from glotforge.formats.limits import MAX_LINE_CHARACTERS, MAX_WHOLE_FILE_CHARACTERS, MEBIBYTE
from glotforge.util.errors import InputError
from glotforge.util.progress import notice

FENCE = "```"
OPENING_FENCE = re.compile(rf"{FENCE}[\w-]*")
ZIP_SIGNATURE = b"PK\x03\x04"
BINARY_FORMATS = {
    ZIP_SIGNATURE: "a zip archive or an Office document",
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office document",
    b"%PDF-": "a PDF document",
    b"{\\rtf": "a Rich Text document",
    b"PAR1\x15": "a Parquet file",
    b"\x28\xb5\x2f\xfd": "a Zstandard archive",
}
UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
CODE_PAGES = (*(f"cp{page}" for page in (874, 932, 949, 950, *range(1250, 1259))), "gb18030")
# What starts as ASCII may go on as UTF-8. chardet calls cp950 by a relative whose punctuation differs.
CODECS = {"ascii": "utf-8", "big5hkscs": "cp950"}
SAMPLE_BYTES = 4 * MEBIBYTE
_NOT_PLAIN_UTF8 = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufeff\ufffd]")
_UNDECODED_BYTE = re.compile("[\udc80-\udcff]")


class TextFile:
    """An open text file that can be read more than once. `first_line` is its first that is not blank."""

    def __init__(self, stream: IO[bytes], path: Path, line_limit: int = MAX_LINE_CHARACTERS) -> None:
        head = first_bytes(stream, SAMPLE_BYTES)
        for signature, kind in BINARY_FORMATS.items():
            if head.startswith(signature):
                raise InputError(f"{path} is {kind}, not text. Save its content as UTF-8 text.")
        if (encoding := _encoding_of(head)) is None:
            raise InputError(f"{path} is binary data, not text. Save its content as UTF-8 text.")
        if encoding not in UNICODE and _is_mostly_utf8(head):
            encoding = "utf-8"  # Its damaged line is then named, where a code page would garble the rest.
        self.path, self._line_limit = path, line_limit
        self._text = io.TextIOWrapper(stream, CODECS.get(encoding, encoding), errors="surrogateescape")
        self._fences: tuple[int, ...] = ()
        self._fences = self._find_fences()
        self.first_line = next((line for _, line in self.filled_lines()), "")
        if not self.first_line:
            raise InputError(f"{path} is empty. Check that it is the file you meant.")
        if encoding not in UNICODE:
            self._announce_code_page()

    def place(self, line: int) -> str:
        """Where a line is, for messages."""
        return f"{self.path}, line {line}"

    def lines(self) -> Iterator[str]:
        """Every line from the first, without its line end. A Markdown fence around them all is blank."""
        self._text.seek(0)
        number = 1
        while line := self._read_line(number):
            # Files joined with `cat` carry a byte order mark at every seam.
            yield "" if number in self._fences else line.removesuffix("\n").removeprefix("\ufeff")
            number += 1

    def filled_lines(self) -> Iterator[tuple[int, str]]:
        """The lines that are not blank, by number, without their outer spaces."""
        return ((number, line) for number, line in enumerate(map(str.strip, self.lines()), 1) if line)

    def aligned_lines(self) -> list[tuple[int, str]]:
        """Every line by number, blank ones too, but none outside a Markdown fence."""
        lines = list(enumerate(self.lines(), 1))
        return lines[self._fences[0] : self._fences[1] - 1] if self._fences else lines

    def whole(self, limit: int = MAX_WHOLE_FILE_CHARACTERS) -> str:
        """All the text, with every line ending in a line feed."""
        text = io.StringIO()
        for line in self.lines():
            text.write(line + "\n")
            if text.tell() > limit:
                raise InputError(
                    f"{self.path} has more than {limit:,} characters, the limit for a file of its kind. "
                    "Check that it is the file you meant, and bring large data as JSON Lines."
                )
        return text.getvalue()

    def _find_fences(self) -> tuple[int, ...]:
        """The first and last lines, if the text was copied from a chat or a page with its code block."""
        filled = self.filled_lines()
        first, opening = next(filled, (0, ""))
        if not OPENING_FENCE.fullmatch(opening):
            return ()
        last, closing = max(filled, default=(0, ""))
        return (first, last) if closing == FENCE else ()

    def _announce_code_page(self) -> None:
        """A code page can only be inferred, so the user is shown words to check it by."""
        for number, line in self.filled_lines():
            if words := [word[:20] for word in line.split() if not word.isascii()]:
                notice(
                    f"{self.path} is not UTF-8 and was read as {self._text.encoding} "
                    f"(line {number}: {' '.join(words[:3])}). If that is wrong, save it as UTF-8."
                )
                return

    def _read_line(self, number: int) -> str:
        try:
            line = self._text.readline(self._line_limit + 1)
        except UnicodeError:  # Some faults in UTF-16 cannot be escaped.
            line = "\udcff"
        if not line.isascii() and _UNDECODED_BYTE.search(line):
            raise InputError(
                f"{self.place(number)}: the file starts as {self._text.encoding} but does not go on so. "
                "Save it as UTF-8."
            )
        if len(line) > self._line_limit and not line.endswith("\n"):
            raise InputError(
                f"{self.place(number)}: the line has more than {self._line_limit:,} characters. "
                "Put one item on each line."
            )
        if "\0" in line:
            raise InputError(f"{self.place(number)}: this is binary data. Save the file as UTF-8 text.")
        return line


def _encoding_of(head: bytes) -> str | None:
    if not _NOT_PLAIN_UTF8.search(head.decode(errors="replace")):
        return "utf-8"
    import chardet  # Loading it and its models takes longer than most commands' own work.

    return chardet.detect(
        head, max_bytes=SAMPLE_BYTES, compat_names=False, include_encodings=UNICODE + CODE_PAGES
    )["encoding"]


def _is_mostly_utf8(content: bytes) -> bool:
    outside_ascii = re.sub(r"[\0-\x7f]+", "", content.decode(errors="replace"))
    return 2 * outside_ascii.count("\ufffd") <= len(outside_ascii)


@contextmanager
def open_text(path: str | Path) -> Iterator[TextFile]:
    """Open a file that must hold some text."""
    with open_bytes(Path(path)) as stream:
        yield TextFile(stream, Path(path))


def read_text(path: str | Path, limit: int = MAX_WHOLE_FILE_CHARACTERS) -> str:
    """The whole of a small file."""
    with open_text(path) as file:
        return file.whole(limit)


def read_lines(path: str | Path) -> list[str]:
    """Every line, blank ones too, so that files aligned by line stay aligned."""
    with open_text(path) as file:
        return [line for _, line in file.aligned_lines()]
