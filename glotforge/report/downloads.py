"""A table as CSV and as LaTeX, in which text stays text."""

import csv
import io
from base64 import b64encode

from glotforge.stats.tables import Cell, Score, Table, interval_of, text_of

_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")
_LATEX = str.maketrans(
    {character: rf"\{character}" for character in "&%$#_{}"}
    # After \\ or a rule, a row that starts with [ or * would be read as that command's argument.
    | {character: f"{{{character}}}" for character in "[]*"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "–": "--"}
    | {"−": "$-$", "±": r"$\pm$", "×": r"$\times$", "→": r"$\to$", "≥": r"$\geq$", "≤": r"$\leq$"}
    | {"τ": r"$\tau$", "α": r"$\alpha$", "ρ": r"$\rho$", "Δ": r"$\Delta$"}
)


def as_csv(table: Table) -> str:
    """Figures are not rounded, and each end of an interval has a column of its own."""
    has_intervals = [any(interval_of(row[n]) for row in table.rows) for n in range(len(table.columns))]
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(
        _inert(name + end)
        for name, is_wide in zip(table.columns, has_intervals, strict=True)
        for end in (("", " low", " high") if is_wide else ("",))
    )
    for row in table.rows:
        writer.writerow(
            field
            for cell, is_wide in zip(row, has_intervals, strict=True)
            for field in _fields(cell)[: 3 if is_wide else 1]
        )
    return text.getvalue()


def as_latex(table: Table) -> str:
    """A float for the booktabs package."""
    alignment = "".join("r" if is_numeric else "l" for is_numeric in table.numeric)
    lines = [
        r"% Needs \usepackage{booktabs}.",
        r"\begin{table}",
        r"\centering",
        rf"\begin{{tabular}}{{{alignment}}}",
        r"\toprule",
        " & ".join(map(_escaped, table.columns)) + r" \\",
        r"\midrule",
        *(" & ".join(map(_latex_cell, row)) + r" \\" for row in table.rows),
        r"\bottomrule",
        r"\end{tabular}",
        rf"\caption{{{_escaped(table.caption)}}}",
        r"\end{table}",
    ]
    return "\n".join(lines) + "\n"


def csv_link(table: Table) -> str:
    """The file inside a link, so that the page stays one file. Excel needs the BOM to read UTF-8."""
    return _link("text/csv", as_csv(table).encode("utf-8-sig"))


def latex_link(table: Table) -> str:
    """The same for LaTeX."""
    return _link("application/x-tex", as_latex(table).encode())


def _link(media_type: str, content: bytes) -> str:
    return f"data:{media_type};base64,{b64encode(content).decode()}"


def _fields(cell: Cell) -> tuple[object, object, object]:
    if isinstance(cell, Score):
        return cell.value, cell.low, cell.high
    return _inert(cell) if isinstance(cell, str) else cell, None, None


def _inert(text: str) -> str:
    """A spreadsheet runs a field that starts like a formula, unless an apostrophe comes first."""
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text


def _latex_cell(cell: Cell) -> str:
    interval = interval_of(cell)
    return _escaped(text_of(cell)) + (rf" {{\scriptsize ({_escaped(interval)})}}" if interval else "")


def _escaped(text: str) -> str:
    return " ".join(text.split()).translate(_LATEX)
