"""OPUS Books' raw archives, made from the sample's tale."""

import io
import zipfile
from xml.sax.saxutils import escape

from glotforge.workspace.creation import SAMPLE_DATA


def book_xml(rows):
    """`rows` maps a row's number to its sentences. As in OPUS, only a row of several is a <p>."""
    body = ""
    for number, sentences in rows.items():
        if len(sentences) == 1:
            body += f'<s id="s{number}">{escape(sentences[0])}</s>\n'
        else:
            tagged = "".join(f'<s id="s{number}.{n}">{escape(text)}</s>' for n, text in enumerate(sentences))
            body += f'<p id="p{number}">{tagged}</p>\n'
    head = "<head><meta>Aligned for a test</meta></head>"
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<text>{head}<body>{body}</body></text>'


def archive(code, books):
    """A zip file's bytes, from each book's XML."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as opened:
        for name, xml in books.items():
            opened.writestr(f"Books/raw/{code}/{name}.xml", xml)
    return packed.getvalue()


def publish_opus_books(mirror, other_books=()):
    """Put the five archives on a tests.support.mirror.Mirror, where `download.opus_mirror` finds them."""
    for path in SAMPLE_DATA.glob("parallel/books/ferry_*.txt"):
        code, lines = path.stem[-2:], path.read_text(encoding="utf-8").splitlines()
        rows = {number: line.replace(". ", ".\n").splitlines() for number, line in enumerate(lines, 1)}
        books = {"Nobody-The_Ferry": book_xml(rows), **dict(other_books)}
        mirror.files[f"/OPUS-Books/v1/raw/{code}.zip"] = archive(code, books)
