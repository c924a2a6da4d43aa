"""Which dumps to download, and from where."""

import re
from datetime import date as Date
from typing import Literal

from pydantic import Field, field_validator

from glotforge.formats.toml import Section
from glotforge.util.errors import ConfigError
from glotforge.util.redaction import Url

GITHUB = "https://raw.githubusercontent.com"


class DownloadSettings(Section):
    """Where dumps and data sets come from."""

    OPERATIONAL = (
        *("date", "kind", "mirror", "export_mirror", "datasets_mirror", "opus_mirror", "contact"),
        *("page_props", "index", "attempts", "backoff_seconds", "timeout_seconds"),
    )

    date: str = "latest"
    """'latest', or the date of a dump as YYYYMMDD."""
    kind: Literal["legacy", "export"] = "legacy"
    """Legacy pages-articles dumps, or Content File Exports."""
    mirror: str = "https://dumps.wikimedia.org"
    export_mirror: str | None = None
    """Serves `other/`, where that is not under `mirror`."""
    datasets_mirror: str = GITHUB
    """Serves `<owner>/<repository>/<revision>/<path>`."""
    opus_mirror: str = "https://object.pouta.csc.fi"
    """Serves `OPUS-<corpus>/<version>/<path>`."""
    contact: str | None = None
    """The operator's e-mail or web address, which Wikimedia requires in the User-Agent."""
    page_limit: int | None = Field(default=None, ge=1)
    """Take only this many pages from the start of each wiki."""
    page_props: bool = True
    """Also take the table that gives each page's Wikidata id."""
    index: bool = True
    """Also take a multistream dump's index. It serves other tools; glotforge does not need it."""
    attempts: int = Field(default=6, ge=1)
    """Failures in a row, with no byte gained, after which a download gives up."""
    backoff_seconds: float = Field(default=2, ge=0)
    """The wait after the first failure. It doubles with each one."""
    timeout_seconds: float = Field(default=60, gt=0)

    @field_validator("date", mode="before")
    @classmethod
    def _is_latest_or_a_day(cls, value: object) -> str:
        if value == "latest":
            return "latest"
        try:  # TOML gives an unquoted date as a number or a date.
            return Date.fromisoformat(str(value)).strftime("%Y%m%d")
        except ValueError:
            raise ValueError(f'{value!r} is not a date. Write "latest" or YYYYMMDD.') from None

    @field_validator("mirror", "export_mirror", "datasets_mirror", "opus_mirror")
    @classmethod
    def _is_a_web_address(cls, value: str | None) -> str | None:
        if value is None:
            return None
        if not value.startswith(("http://", "https://")):
            raise ValueError("this is not a web address. Start it with https://.")
        if re.search("://[^/?#]*[/?#].*@", value):  # Where the password ends cannot be told.
            raise ValueError("write / ? # in a password as %2F %3F %23, and any @ after the host as %40.")
        return Url(value)

    @property
    def mirrors(self) -> list[Url]:
        """Every server that files may come from."""
        named = (self.mirror, self.export_mirror, self.datasets_mirror, self.opus_mirror)
        return [Url(mirror) for mirror in named if mirror]


def check_download_settings(settings: DownloadSettings) -> None:
    """Refuse, with no use of the network, settings with which no dump could be downloaded."""
    if not re.search(r"\S@\S+\.\S|https?://\S+\.\S", settings.contact or ""):
        found = f"is {settings.contact!r}" if settings.contact else "is not set"
        raise ConfigError(
            f"download.contact {found}, and Wikimedia requires a contact of everyone who downloads dumps. "
            "Set it in glotforge.toml to your e-mail or web address."
        )
    if settings.kind == "export" and settings.date != "latest" and not settings.date.endswith("01"):
        raise ConfigError(
            f"download.date is {settings.date}, but exports are made on the first of a month. "
            f'Write "{settings.date[:6]}01" or "latest".'
        )
