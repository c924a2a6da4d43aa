"""What a user says about a file that could be read in two ways, and what is said back."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from glotforge.util.errors import ConfigError, InputError
from glotforge.util.progress import notice

UNITS = ("characters", "utf16", "bytes", "tokens")


@dataclass(frozen=True)
class Reading:
    """The options of `convert`. `tag_column` counts from 1, and `offsets` is one of `UNITS`."""

    classes: Sequence[str] = ()
    tag_column: int | None = None
    offsets: str | None = None
    notes: dict[str, list[str]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if self.offsets not in (None, *UNITS):
            raise ConfigError(f"Offsets cannot count {self.offsets!r}. Choose from {', '.join(UNITS)}.")

    def named(self, tag: str, place: str) -> str:
        """The tag that a class number stands for. Any other tag stays as it is."""
        if not (tag.isascii() and tag.removeprefix("-").isdigit() and len(tag) < 9):
            return tag
        if not self.classes:
            raise InputError(
                f"{place}: the tags are class numbers. Name them in order, "
                "as in `convert --classes O,B-PER,I-PER`."
            )
        if not 0 <= int(tag) < len(self.classes):
            raise InputError(
                f"{place}: there is no class {tag}. --classes names 0 to {len(self.classes) - 1}."
            )
        return self.classes[int(tag)]

    def note(self, place: str, remark: str) -> None:
        """Keep a remark, to be made once for the whole file."""
        self.notes.setdefault(remark, []).append(place)

    def announce(self) -> None:
        """Make each remark, with its first place and its count."""
        for remark, places in self.notes.items():
            notice(f"{places[0]}: {remark} ({len(places):,} in all).")
        self.notes.clear()
