"""Plain aligned text, one line a record, so that it can be searched."""

from collections.abc import Sequence


def aligned(lines: Sequence[Sequence[str]], sides: str) -> str:
    """`sides` has < or > for each column."""
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join(
        "  ".join(
            f"{cell:{side}{width}}" for cell, side, width in zip(line, sides, widths, strict=True)
        ).rstrip()
        for line in lines
    )
