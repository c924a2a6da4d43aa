"""A receipt is written after the last file of a download, so it marks that download as complete."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ValidationError

from glotforge.config.download import DownloadSettings
from glotforge.util.folders import replacing_file
from glotforge.util.progress import notice
from glotforge.util.redaction import redact

SUFFIX = ".download.json"

Role = Literal["dump", "index", "page_props"]


class ReceivedFile(BaseModel):
    """One verified file."""

    name: str
    role: Role
    url: Annotated[str, AfterValidator(redact)]
    size: int


class Receipt(BaseModel):
    """What was downloaded for one wiki and one date."""

    wiki: str
    date: str
    kind: str
    page_limit: int | None
    files: list[ReceivedFile]

    def write(self, folder: Path) -> None:
        """Save it in one step."""
        path = folder / f"{self.wiki}-{self.date}-{self.kind}-{self.page_limit or 'all'}{SUFFIX}"
        with replacing_file(path) as draft:
            draft.write_text(self.model_dump_json(indent=2), encoding="utf-8")

    def satisfies(self, settings: DownloadSettings, folder: Path) -> bool:
        """Whether this is what the settings ask for, and its files are still there."""
        needed = {"dump", "page_props"} if settings.page_props else {"dump"}
        files = [file for file in self.files if file.role in needed]
        return (
            (self.kind, self.page_limit) == (settings.kind, settings.page_limit)
            and settings.date in ("latest", self.date)
            and {file.role for file in files} == needed
            and all(_has_size(folder / file.name, file.size) for file in files)
        )


def newest_receipt(folder: Path, wiki: str, settings: DownloadSettings) -> Receipt | None:
    """The newest complete download that matches the settings."""
    for path in sorted(folder.glob(f"{wiki}-*{SUFFIX}"), reverse=True):
        try:
            receipt = Receipt.model_validate_json(path.read_bytes())
        except (OSError, ValidationError):
            notice(f"{path} cannot be read, so the download that it records counts as unfinished.")
            continue
        if receipt.satisfies(settings, folder):
            return receipt
    return None


def _has_size(path: Path, size: int) -> bool:
    return path.is_file() and path.stat().st_size == size
