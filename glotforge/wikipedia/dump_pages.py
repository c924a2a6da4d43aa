"""Reads one dump on an engine, and joins its pieces again."""

import re
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from functools import partial

from glotforge.executors import Engine
from glotforge.languages import Language
from glotforge.wikipedia.bzip2 import FIRST_BIT
from glotforge.wikipedia.dump import Dump, check_ending, damaged, truncated
from glotforge.wikipedia.page_reader import DroppedPage, Narrative, PageReader
from glotforge.wikipedia.page_splitter import DUMP_END, PAGE_START, PageSplitter
from glotforge.wikipedia.pieces import PieceResult, plan_pieces, read_piece

_EMPTY_ROOT = re.compile(rb"<mediawiki[^<>]*/>\s*\Z")
_AFTER_THE_END = re.compile(rb"\s*+(?:<!--.*?-->\s*+)*+", re.DOTALL)


def read_dump(
    dump: Dump, language: Language, engine: Engine, advance: Callable[[float], None]
) -> Generator[Narrative | DroppedPage]:
    """Yield one outcome for each page, in order. `advance` is told how many bytes were done."""
    seams = _Seams(dump, PageReader(dump, language))
    next_bit = FIRST_BIT
    with closing(engine.map(partial(read_piece, language), plan_pieces(dump, engine.workers))) as results:
        for result in results:
            if is_joined := result.first_bit in (None, next_bit):
                yield from seams.join(result)
                next_bit = max(next_bit, result.next_bit)
            if not is_joined or (dump.compression == "bzip2" and next_bit < result.stop * 8):
                check_ending(dump)
                raise damaged(dump.path, f"the bzip2 data near byte {next_bit // 8:,} does not decode")
            advance(result.stop - result.start)
    seams.check_end()


class _Seams:
    """Reads the pages that lie across two pieces or more."""

    def __init__(self, dump: Dump, reader: PageReader) -> None:
        self._dump, self._reader = dump, reader
        self._splitter = PageSplitter()
        self._is_past_header = False

    def join(self, result: PieceResult) -> Iterator[Narrative | DroppedPage]:
        yield from self._feed(result.head)
        yield from result.pages
        if result.error:
            raise result.error
        yield from self._feed(result.tail)

    def check_end(self) -> None:
        rest = self._splitter.rest
        if not self._is_past_header and _EMPTY_ROOT.search(rest):
            return
        before, end, after = rest.partition(DUMP_END)
        if not end:
            raise truncated(self._dump.path)
        if PAGE_START in before or (self._is_past_header and b"</revision>" in before):
            raise damaged(self._dump.path, "its last page has lost a <page> or </page> tag")
        if not _AFTER_THE_END.fullmatch(after):
            raise damaged(self._dump.path, "something follows </mediawiki>")

    def _feed(self, text: bytes) -> Iterator[Narrative | DroppedPage]:
        for xml in self._splitter.feed(text):
            start = 0 if self._is_past_header else max(xml.find(PAGE_START), 0)
            self._is_past_header = True
            # The header is blanked and not cut off, so that a clipped first page is still over the limit.
            yield self._reader.read(b" " * start + xml[start:])
