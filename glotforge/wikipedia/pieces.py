"""Divides a dump into pieces that workers read independently of each other."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from glotforge.languages import Language
from glotforge.util.errors import InputError
from glotforge.wikipedia.bzip2 import BlockChain
from glotforge.wikipedia.dump import Dump, unpacked
from glotforge.wikipedia.page_reader import DroppedPage, Narrative, PageReader
from glotforge.wikipedia.page_splitter import PageSplitter

# From four blocks to about a second of work, against which Spark's cost for a task is small.
SMALLEST_PIECE_BYTES, LARGEST_PIECE_BYTES = 1 << 20, 1 << 23
PIECES_FOR_EACH_WORKER = 2
# Plain XML is about this many times the size of its bzip2, and quicker still to read.
PLAIN_SCALE = 4
GZIP_PIECE_BYTES = 1 << 22
READ_BYTES = 1 << 20
# Real dumps grow 4 to 30 times. The floor lets one huge page be skipped, rather than the file refused.
MAX_GROWTH, UNPACKED_FLOOR_BYTES = 100, 512 << 20


@dataclass(frozen=True)
class Piece:
    """Bytes `start` to `stop` of a dump's file."""

    dump: Dump
    start: int
    stop: int
    text: bytes | None = None
    """Only for gzip, which cannot be entered in the middle and so is unpacked by the caller."""
    error: InputError | None = None
    """Why unpacking stopped here. It travels as a piece so that the pieces before it are read first."""


@dataclass
class PieceResult:
    """A piece's whole pages, and the two ends that it shares with its neighbours."""

    start: int
    stop: int
    head: bytes = b""
    pages: list[Narrative | DroppedPage] = field(default_factory=list)
    error: InputError | None = None
    """What stopped the piece. It is kept apart because a page limit may come before it."""
    tail: bytes = b""
    first_bit: int | None = None
    next_bit: int = 0


def plan_pieces(dump: Dump, workers: int) -> Iterator[Piece]:
    """Pieces that cover the file, in order."""
    if dump.compression == "gzip":
        yield from _gzip_pieces(dump)
        return
    scale = PLAIN_SCALE if dump.compression == "none" else 1
    start = 0
    while start < dump.size:
        # Pieces shrink towards the end, so that the workers finish together.
        share = (dump.size - start) // (workers * PIECES_FOR_EACH_WORKER)
        size = min(max(share, SMALLEST_PIECE_BYTES * scale), LARGEST_PIECE_BYTES * scale)
        yield Piece(dump, start, start := min(start + size, dump.size))


def read_piece(language: Language, piece: Piece) -> PieceResult:
    """The work of one task: decompress, split into pages, find the plots."""
    dump = piece.dump
    result = PieceResult(piece.start, piece.stop, error=piece.error)
    try:
        if dump.compression == "bzip2":
            chain = BlockChain(dump.path, piece.start, piece.stop)
            _read_pages(_bounded_blocks(chain, piece), PageReader(dump, language), result)
            result.first_bit, result.next_bit = chain.first_bit, chain.next_bit
        else:
            chunks = _plain_chunks(piece) if piece.text is None else [piece.text]
            _read_pages(chunks, PageReader(dump, language), result)
    except OSError as error:
        raise InputError(
            f"{dump.path} cannot be read by a worker: {error.strerror}. "
            "On a cluster, every executor must see the dump at this same path."
        ) from None
    return result


def _read_pages(chunks: Iterable[bytes], reader: PageReader, result: PieceResult) -> None:
    splitter = PageSplitter()
    for chunk in chunks:
        for xml in splitter.feed(chunk):
            if not result.head:
                result.head = xml
            elif result.error is None:
                try:
                    result.pages.append(reader.read(xml))
                except InputError as error:
                    result.error = error
    result.tail = splitter.rest


def _bounded_blocks(chain: BlockChain, piece: Piece) -> Iterator[bytes]:
    size = 0
    for text in chain:
        size += len(text)
        _check_growth(piece.dump, chain.next_bit // 8 - piece.start, size)
        yield text


def _check_growth(dump: Dump, packed_bytes: int, unpacked_bytes: int) -> None:
    if unpacked_bytes > max(UNPACKED_FLOOR_BYTES, MAX_GROWTH * packed_bytes):
        raise InputError(
            f"{dump.path} unpacks to more than {UNPACKED_FLOOR_BYTES >> 20} MiB, and over {MAX_GROWTH} times "
            "its size. If it really holds that much, unpack it first."
        )


def _plain_chunks(piece: Piece) -> Iterator[bytes]:
    with piece.dump.path.open("rb") as file:
        file.seek(piece.start)
        for start in range(piece.start, piece.stop, READ_BYTES):
            yield file.read(min(READ_BYTES, piece.stop - start))


def _gzip_pieces(dump: Dump) -> Iterator[Piece]:
    start = 0
    try:
        with unpacked(dump.path) as file:
            while text := file.read(GZIP_PIECE_BYTES):
                _check_growth(dump, file.fileobj.tell(), file.tell())
                yield Piece(dump, start, start := file.fileobj.tell(), text)
    except InputError as error:
        yield Piece(dump, start, start, b"", error)
