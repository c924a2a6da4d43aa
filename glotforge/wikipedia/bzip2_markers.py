"""Finds bzip2's two markers, which may start at any bit. `fbz.scan` would slow decoding by a tenth."""

import numpy as np

BLOCK_MARKER, END_MARKER = 0x314159265359, 0x177245385090
MARKER_BITS = 48

# Wherever a marker starts, it covers the first two bytes of some group of four. These are the values
# that those two bytes can have, with how many bits earlier the marker then starts.
_LEADS = [
    ((marker >> (32 - lead)) & 0xFFFF, lead, marker)
    for marker in (BLOCK_MARKER, END_MARKER)
    for lead in range(32)
]
_LEADS_BY_WORD = {word: [entry[1:] for entry in _LEADS if entry[0] == word] for word, _, _ in _LEADS}
_IS_LEAD = np.zeros(1 << 16, dtype=bool)
_IS_LEAD[list(_LEADS_BY_WORD)] = True


def find_markers(data: bytes) -> list[tuple[int, bool]]:
    """Each marker's bit offset and whether it starts a block, in order."""
    words = np.frombuffer(data, dtype=">u2", count=len(data) // 2)[::2]
    groups = np.flatnonzero(_IS_LEAD.take(words))
    found = []
    for group, word in zip(groups.tolist(), words[groups].tolist(), strict=True):
        for lead, marker in _LEADS_BY_WORD[word]:
            bit = 32 * group - lead
            end = bit + MARKER_BITS
            if bit >= 0 and end <= 8 * len(data):
                bits = int.from_bytes(data[bit // 8 : (end + 7) // 8]) >> (-end % 8)
                if bits % (1 << MARKER_BITS) == marker:
                    found.append((bit, marker == BLOCK_MARKER))
    return sorted(found)
