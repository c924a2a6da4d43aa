"""Writes the spreadsheets in which native speakers judge a sample of stories."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from glotforge.util.checksums import sha256_of
from glotforge.util.errors import InputError
from glotforge.util.hashing import digest

REVIEW_FOLDER = "review"
VALID, INVALID, UNSURE = "valid", "invalid", "unsure"
_WIDTHS = {"title": 28, "story": 100, "verdict": 12, "comment": 40, "story_id": 22, "version": 14}
_INSTRUCTIONS = (
    "Read each story, and choose its verdict. Leave a story blank to skip it.",
    f"{VALID}: it tells events of a story, in whole sentences of the right language.",
    f"{INVALID}: anything else, such as a review, a cast list, a fragment, or wrongly cut sentences.",
    f"{UNSURE}: you cannot tell. This counts neither way.",
    "You may sort the rows and add columns. Leave story_id and version as they are.",
)


def version_of(sentences: Sequence[str]) -> str:
    """Ties a verdict to the text that was judged. The letter keeps a spreadsheet from seeing a number."""
    return "v" + digest(list(sentences))[:10]


def write_sheet(path: Path, stories: Sequence[Mapping[str, Any]]) -> bool:
    """Bring the sheet up to date, and say whether it is. One that anybody has saved is never replaced."""
    sample = digest([[story["story_id"], story["title"], story["sentences"]] for story in stories])
    receipt, draft = (path.with_name(f".{path.name}.{ending}") for ending in ("written", "part"))
    try:
        if path.exists():
            written = receipt.read_bytes().decode(errors="replace").split() if receipt.is_file() else []
            if sample in written or sha256_of(path) not in written:
                return sample in written
        path.parent.mkdir(exist_ok=True)
        _workbook(stories).save(draft)
        checksum = sha256_of(draft)
        # Both files are listed first, so that a kill here leaves no sheet that looks edited.
        receipt.write_text(f"{checksum} {sha256_of(path) if path.exists() else ''}\n", encoding="utf-8")
        draft.replace(path)
        receipt.write_text(f"{sample} {checksum}\n", encoding="utf-8")
    except OSError as error:
        raise InputError(
            f"{path} cannot be written: {error.strerror}. Close it if it is open, and check its folder."
        ) from None
    return True


def _workbook(stories: Sequence[Mapping[str, Any]]) -> Any:
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
    from openpyxl.styles import Alignment, Font
    from openpyxl.worksheet.datavalidation import DataValidation

    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = "Stories", "A2"
    sheet.append(list(_WIDTHS))
    for heading, width in zip(sheet[1], _WIDTHS.values(), strict=True):
        heading.font = Font(bold=True)
        sheet.column_dimensions[heading.column_letter].width = width
    wrapped = Alignment(wrap_text=True, vertical="top")
    for row, story in enumerate(stories, 2):
        texts = {
            "title": story["title"],
            "story": "\n".join(f"{n}. {text}" for n, text in enumerate(story["sentences"], 1)),
            "story_id": story["story_id"],
            "version": version_of(story["sentences"]),
        }
        for column, name in enumerate(_WIDTHS, 1):
            cell = sheet.cell(row, column)
            cell.alignment = wrapped
            if name in texts:
                cell.value = ILLEGAL_CHARACTERS_RE.sub(" ", texts[name]).translate({0xFFFE: " ", 0xFFFF: " "})
                # openpyxl takes "=..." for a formula, and Excel would on editing, without the quote prefix.
                cell.data_type, cell.quotePrefix = "s", True
    choices = DataValidation(type="list", formula1=f'"{VALID},{INVALID},{UNSURE}"', allow_blank=True)
    choices.add(f"C2:C{len(stories) + 1}")
    sheet.add_data_validation(choices)
    guide = book.create_sheet("How to judge")
    for line in _INSTRUCTIONS:
        guide.append([line])
    return book
