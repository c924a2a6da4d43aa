"""Turns a user's file into text, whatever its compression, encoding and line ends."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from glotforge.formats.compression import first_bytes, open_bytes
from glotforge.formats.encoding import find_encoding
from glotforge.formats.limits import MAX_LINE_CHARACTERS, MAX_WHOLE_FILE_CHARACTERS
from glotforge.util.errors import InputError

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


class TextFile:
    """An open text file that can be read more than once."""

    def __init__(self, stream: IO[bytes], path: Path) -> None:
        for signature, kind in BINARY_FORMATS.items():
            if first_bytes(stream).startswith(signature):
                raise InputError(f"{path} is {kind}, not text. Save its content as UTF-8 text.")
        self.path = path
        self._text = io.TextIOWrapper(stream, find_encoding(stream, path))
        self.fences: tuple[int, ...] = ()
        self.fences = self._find_fences()
        if not any(line.strip() for line in self.lines()):
            raise InputError(f"{path} is empty. Check that it is the file you meant.")

    def place(self, line: int) -> str:
        """Where a line is, for messages."""
        return f"{self.path}, line {line}"

    def lines(self) -> Iterator[str]:
        """Every line from the first, without its line end. A Markdown fence around them all is blank."""
        self._text.seek(0)
        number = 1
        while line := self._read_line(number):
            # Files joined with `cat` carry a byte order mark at every seam.
            yield "" if number in self.fences else line.removesuffix("\n").removeprefix("\ufeff")
            number += 1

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
        filled = ((number, line.strip()) for number, line in enumerate(self.lines(), 1) if line.strip())
        first, opening = next(filled, (0, ""))
        if not OPENING_FENCE.fullmatch(opening):
            return ()
        last, closing = max(filled, default=(0, ""))
        return (first, last) if closing == FENCE else ()

    def _read_line(self, number: int) -> str:
        try:
            line = self._text.readline(MAX_LINE_CHARACTERS + 1)
        except UnicodeError:
            raise InputError(
                f"{self.path} starts as {self._text.encoding} but does not go on so. Save it as UTF-8."
            ) from None
        if len(line) > MAX_LINE_CHARACTERS and not line.endswith("\n"):
            raise InputError(
                f"{self.place(number)}: the line has more than {MAX_LINE_CHARACTERS:,} characters. "
                "Put one item on each line."
            )
        if "\0" in line:
            raise InputError(f"{self.place(number)}: this is binary data. Save the file as UTF-8 text.")
        return line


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
        lines = list(file.lines())
        return lines[file.fences[0] : file.fences[1] - 1] if file.fences else lines
