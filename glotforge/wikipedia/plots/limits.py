"""Limits on the work spent on a page. They count markup, not time, so all machines reject the same pages."""

MAX_PAGE_CHARACTERS = 2 * 1024 * 1024  # MediaWiki's own limit, there in bytes
MAX_HEADINGS = 2_000
MAX_HEADING_CHARACTERS = 300
MAX_LINES = 2_000
MAX_PARAGRAPH_CHARACTERS = 20_000
MAX_NESTING = 12
MAX_PARSED_CHARACTERS = 50_000
MAX_PARSED_BRACKETS = 2_000


class UnusableMarkup(Exception):
    """Ends the work on a page. The finder turns it into a rejection, whose reason is the message."""
