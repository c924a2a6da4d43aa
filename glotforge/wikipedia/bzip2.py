"""Decodes any byte range of a bzip2 file, single-stream or multistream, with no index.

A bzip2 file is a chain of blocks and stream ends. Each starts with a 48-bit marker at any bit, and each
block decodes by itself. A range owns the links that start in it. Compressed data can hold a marker by
chance (in about one English dump in a thousand), so a marker counts only if what follows it decodes.
"""

import re
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path

import fbz

from glotforge.wikipedia.bzip2_markers import END_MARKER, MARKER_BITS, find_markers

FIRST_BIT = 32  # After "BZh9".
STREAM_HEADER = re.compile(rb"BZh[1-9]")
CRC_BITS = 32
# 900,000 symbols at the longest code of 20 bits, and the tables. Real blocks are about a tenth of it.
LONGEST_BLOCK_BYTES = 2_300_000
SCAN_BYTES = 1 << 18
SCAN_OVERLAP_BYTES = MARKER_BITS // 8
MOST_CHANCE_MARKERS_IN_A_BLOCK = 3


class BlockChain:
    """Iterates over the text of the blocks that start in bytes `start` to `stop` of a file.

    Afterwards `first_bit` is where its first link starts (None if it has none) and `next_bit` is where
    the link after its last should start. The file is whole only if neighbouring ranges agree on these.
    """

    def __init__(self, path: Path, start: int, stop: int) -> None:
        self._path, self._start, self._stop = path, start, stop
        self.first_bit: int | None = None
        self.next_bit = 0
        self._markers: dict[int, bool] = {}  # Bit offset -> whether it starts a block.
        self._scanned = start

    def __iter__(self) -> Iterator[bytes]:
        with self._path.open("rb") as self._file:
            bit = self._marker_after(self._start * 8 - 1)
            while bit is not None and bit < self._stop * 8:
                link = self._block(bit) if self._markers[bit] else self._stream_end(bit)
                if link is not None:
                    self.first_bit = self.first_bit or bit
                    text, self.next_bit = link
                    yield text
                    bit = self.next_bit if self.next_bit in self._markers else None
                elif self.first_bit is None:
                    bit = self._marker_after(bit)
                else:
                    return

    def _block(self, bit: int) -> tuple[bytes, int] | None:
        end: int | None = bit
        for _ in range(MOST_CHANCE_MARKERS_IN_A_BLOCK + 1):
            if end is None or (end := self._marker_after(end)) is None:
                break
            try:
                return fbz.decompress(self._as_stream(bit, end), "bzip2", threads=1), end
            except fbz.BadCompressedFile:
                continue
        return None

    def _stream_end(self, bit: int) -> tuple[bytes, int] | None:
        after = _whole_bytes(bit + MARKER_BITS + CRC_BITS)
        following = self._read(after, 4)
        if not following:
            return b"", after * 8
        next_bit = after * 8 + FIRST_BIT
        if STREAM_HEADER.match(following) and self._marker_after(next_bit - 1) == next_bit:
            return b"", next_bit
        return None

    def _as_stream(self, bit: int, end: int) -> bytes:
        """One block as a file of its own. With one block, the stream's checksum is the block's."""
        length = end - bit
        raw = self._read(bit // 8, _whole_bytes(end) - bit // 8)
        block = (int.from_bytes(raw) >> (-end % 8)) & ((1 << length) - 1)
        crc = (block >> max(length - MARKER_BITS - CRC_BITS, 0)) & 0xFFFFFFFF
        padding = -length % 8
        trailer = ((END_MARKER << CRC_BITS) | crc) << padding
        trailer_bits = MARKER_BITS + CRC_BITS + padding
        return b"BZh9" + ((block << trailer_bits) | trailer).to_bytes((length + trailer_bits) // 8)

    def _marker_after(self, bit: int) -> int | None:
        """The next marker, if there is one within a block's length."""
        while True:
            # The newest markers are last, and the one that is wanted is among them.
            found = min(takewhile(lambda marker: marker > bit, reversed(self._markers)), default=None)
            if found is not None or self._scanned > bit // 8 + LONGEST_BLOCK_BYTES or not self._scan():
                return found

    def _scan(self) -> bool:
        window = self._read(self._scanned, SCAN_BYTES + SCAN_OVERLAP_BYTES)
        for bit, is_block in find_markers(window):
            if bit < SCAN_BYTES * 8:
                self._markers[self._scanned * 8 + bit] = is_block
        self._scanned += SCAN_BYTES
        return bool(window)

    def _read(self, offset: int, size: int) -> bytes:
        self._file.seek(offset)
        return self._file.read(size)


def has_stream_end(path: Path) -> bool:
    """Whether the file stops where a stream does, which tells a damaged file from a truncated one."""
    with path.open("rb") as file:
        file.seek(max(path.stat().st_size - 11, 0))
        last = int.from_bytes(file.read())
    return any((last >> (CRC_BITS + padding)) % (1 << MARKER_BITS) == END_MARKER for padding in range(8))


def _whole_bytes(bits: int) -> int:
    return (bits + 7) // 8
