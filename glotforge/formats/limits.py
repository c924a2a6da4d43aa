"""The limits on users' files. They lie far above real data, and keep a damaged file from filling memory."""

MEBIBYTE = 2**20

MAX_LINE_CHARACTERS = 10_000_000
MAX_NESTING = 100
MAX_WHOLE_FILE_CHARACTERS = 50_000_000
MAX_SETTINGS_CHARACTERS = 1_000_000
MAX_PYTHON_LIST_CHARACTERS = 1_000_000
MAX_ROWS_ABOVE_HEADER = 20
# Excel's own limit.
MAX_SHEET_ROWS = 2**20
MAX_SHEET_CELLS = 20_000_000


def max_unpacked_bytes(packed_bytes: int) -> int:
    """How far a compressed file may grow. Real text grows 3 to 20 times."""
    return max(128 * MEBIBYTE, 100 * packed_bytes)


def max_workbook_bytes(packed_bytes: int) -> int:
    """Less than for text, since XML takes many times its size in memory."""
    return max(16 * MEBIBYTE, 100 * packed_bytes)
