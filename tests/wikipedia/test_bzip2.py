import bz2
import random
from itertools import pairwise

import fbz
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from glotforge.wikipedia import bzip2
from glotforge.wikipedia.bzip2 import FIRST_BIT, BlockChain
from glotforge.wikipedia.bzip2_markers import BLOCK_MARKER, END_MARKER, find_markers

TEXT = random.Random(1).randbytes(160_000).hex().encode()
# A stream of four blocks, an empty stream, a tiny one, and one that expands a thousandfold.
PACKED = bz2.compress(TEXT, 1) + bz2.compress(b"") + bz2.compress(b"tiny") + bz2.compress(b"a" * 200_000)


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    path = tmp_path_factory.mktemp("bzip2") / "streams.bz2"
    path.write_bytes(PACKED)
    return path


def read_in_ranges(path, cuts):
    text, next_bit = b"", FIRST_BIT
    for start, stop in pairwise([0, *sorted(cuts), len(PACKED)]):
        chain = BlockChain(path, start, stop)
        text += b"".join(chain)
        if chain.first_bit is not None:
            assert chain.first_bit == next_bit
            next_bit = chain.next_bit
    assert next_bit == 8 * len(PACKED)
    return text


@given(st.integers(0, 100), st.integers(0, 40), st.sampled_from([BLOCK_MARKER, END_MARKER]))
def test_a_marker_is_found_at_any_bit(before, after, marker):
    after += -(before + after) % 8
    data = (marker << after).to_bytes((before + 48 + after) // 8)

    assert find_markers(data) == [(before, marker == BLOCK_MARKER)]


def test_markers_are_those_that_another_scanner_finds():
    theirs = fbz.scan(PACKED)
    expected = [(block.bit_offset, True) for block in theirs.blocks]
    expected += [(end.bit_offset, False) for end in theirs.stream_ends]

    assert find_markers(PACKED) == sorted(expected)


near_markers = st.sampled_from([bit // 8 for bit, _ in find_markers(PACKED)]).flatmap(
    lambda byte: st.integers(max(byte - 4, 1), byte + 9)
)


@settings(max_examples=30)
@given(st.sets(st.integers(1, len(PACKED) - 1) | near_markers, max_size=6))
def test_ranges_cut_anywhere_add_up_to_what_libbz2_gives(path, cuts):
    assert read_in_ranges(path, cuts) == bz2.decompress(PACKED)


def test_a_marker_across_two_scans_is_found(path, monkeypatch):
    monkeypatch.setattr(bzip2, "SCAN_BYTES", find_markers(PACKED)[1][0] // 8 + 2)

    assert read_in_ranges(path, []) == bz2.decompress(PACKED)


@pytest.mark.parametrize("is_block", [True, False])
def test_a_marker_that_occurs_by_chance_is_passed_over(path, monkeypatch, is_block):
    chance = PACKED[20_000:20_008]

    def with_a_false_marker(window):
        extra = [(window.index(chance) * 8 + 3, is_block)] if chance in window else []
        return sorted(find_markers(window) + extra)

    monkeypatch.setattr(bzip2, "find_markers", with_a_false_marker)

    assert read_in_ranges(path, []) == read_in_ranges(path, [19_000]) == bz2.decompress(PACKED)
