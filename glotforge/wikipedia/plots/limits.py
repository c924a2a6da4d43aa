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
    """Ends the work on a page. The finder turns it into a rejection."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason


class ParseBudget:
    """What is left of one page's allowance. The parser backtracks, so its input must be kept small."""

    def __init__(self) -> None:
        self._characters = MAX_PARSED_CHARACTERS
        self._brackets = MAX_PARSED_BRACKETS

    def spend(self, markup: str) -> None:
        """Account for markup that is about to be parsed."""
        self._characters -= len(markup)
        self._brackets -= markup.count("{") + markup.count("[")
        if self._characters < 0 or self._brackets < 0:
            raise UnusableMarkup("markup_too_complex")
