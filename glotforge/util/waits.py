"""How long an HTTP client waits before it tries again."""

import time
from email.utils import parsedate_to_datetime

import httpx

LONGEST_BACKOFF_SECONDS = 120
LONGEST_RETRY_AFTER_SECONDS = 3_600
PASSING_STATUSES = frozenset({408, 425, 429, 500, 502, 503, 504})


def backoff(first_wait: float, failures: int) -> float:
    """Seconds, which double with each failure."""
    return min(first_wait * 2 ** (failures - 1), LONGEST_BACKOFF_SECONDS)


def retry_after(response: httpx.Response) -> float:
    """The seconds that the server asks for, or 0."""
    value = response.headers.get("Retry-After", "").strip()
    try:
        return float(value) if value.isdecimal() else parsedate_to_datetime(value).timestamp() - time.time()
    except ValueError:
        return 0
