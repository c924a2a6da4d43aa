"""What comes of a page: a plot, or the reason why there is none."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Plot:
    """The first paragraph of a plot section.

    `rule` is what admitted the page. `dropped_templates` names the templates that were dropped from inside
    the paragraph and may have left a hole.
    """

    heading: str
    text: str
    kind: str
    rule: str
    dropped_templates: tuple[str, ...] = ()


@dataclass(frozen=True)
class Rejection:
    """A page without a usable plot."""

    reason: str
