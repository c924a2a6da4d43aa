"""Rough sizes of dumps, so that a user can be warned before anything touches the network."""

# Gigabytes of compressed articles. These are estimates from general knowledge, not measurements.
ROUGH_GIGABYTES = {
    "de": 7.5,
    "en": 25.0,
    "es": 5.0,
    "fa": 1.4,
    "fr": 6.8,
    "hu": 1.2,
    "it": 4.2,
    "ja": 4.5,
    "pt": 2.6,
    "ro": 0.8,
    "ru": 5.8,
    "sv": 1.8,
    "tr": 1.0,
    "uk": 2.6,
    "zh": 3.2,
}
# Exports hold every namespace. The English one is reported to be 46.6 GB.
EXPORT_RATIO = 46.6 / ROUGH_GIGABYTES["en"]
# A wiki's first pages are its oldest and longest.
ROUGH_COMPRESSED_PAGE_BYTES = 15_000


def approximate_dump_bytes(code: str, page_limit: int | None = None, kind: str = "legacy") -> int | None:
    """Roughly how much a wiki takes to download, or None if there is no telling."""
    scale = EXPORT_RATIO if kind == "export" else 1
    whole = round(ROUGH_GIGABYTES[code] * scale * 1e9) if code in ROUGH_GIGABYTES else None
    if page_limit is None:
        return whole
    start = page_limit * ROUGH_COMPRESSED_PAGE_BYTES
    return min(start, whole or start)
