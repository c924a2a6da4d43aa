"""Cuts a stream of XML into pages without parsing it. MediaWiki escapes every `<` in text."""

from collections.abc import Iterator

PAGE_START, PAGE_END, DUMP_END = b"<page>", b"</page>", b"</mediawiki>"
# MediaWiki's own limit is 2 MiB of wikitext, which escaping makes longer.
MAX_PAGE_BYTES = 8 << 20
# Room for the end tag of the page before, when a piece of the file starts inside it.
_KEPT_BYTES = MAX_PAGE_BYTES + len(PAGE_END)


class PageSplitter:
    """Takes text in chunks of any size. A page over the limit loses its middle, but stays over it."""

    def __init__(self) -> None:
        self.rest = b""
        """What has come since the last page ended."""

    def feed(self, chunk: bytes) -> Iterator[bytes]:
        """Yield each part that ends with `</page>`, from the end of the one before."""
        start, searched = 0, max(len(self.rest) - len(PAGE_END) + 1, 0)
        text = self.rest + chunk
        while (end := text.find(PAGE_END, searched)) >= 0:
            searched = end + len(PAGE_END)
            yield _clip(text[start:searched])
            start = searched
        self.rest = _clip(text[start:])


def _clip(text: bytes) -> bytes:
    if len(text) <= _KEPT_BYTES + 2 * len(PAGE_END):
        return text
    # The space keeps the two ends from forming a tag.
    return b"".join((memoryview(text)[:_KEPT_BYTES], b" ", text[-len(PAGE_END) :]))
