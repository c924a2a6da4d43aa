"""A table as LaTeX floats that fit a page, in which text stays text.

Columns that would be too wide go into panels, one under another, and rows that would be too long go on in
another float. Widths are only estimated here, so LaTeX shrinks whatever is still over.
"""

import math
import re
import textwrap
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from anyascii import anyascii

from glotforge.stats.tables import Cell, Missing, Score, Table, deviation_of, interval_of, text_of

# In characters and lines of \footnotesize. They suit the small page of the class `article`.
PANEL_WIDTH, FLOAT_LINES = 96, 72
NAME_WIDTH, PROSE_WIDTH, HEADING_WIDTH = 36, 44, 11
CAPTION_CHARACTERS_A_LINE = 72

_LATEX = (
    {character: rf"\{character}" for character in "&%$#_{}"}
    # After \\ or a rule, a row that starts with [ or * would be read as that command's argument.
    | {character: f"{{{character}}}" for character in "[]*`"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", '"': "''"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "–": "--", "ß": r"\ss{}"}
    | {"−": "$-$", "±": r"$\pm$", "×": r"$\times$", "→": r"$\to$", "≥": r"$\geq$", "≤": r"$\leq$"}
    | {"τ": r"$\tau$", "α": r"$\alpha$", "ρ": r"$\rho$", "Δ": r"$\Delta$", "†": r"$^\dagger$"}
)
_ACCENTS = dict(zip("\u0300\u0301\u0302\u0303\u0308\u030a\u030c\u0327", "`'^~\"rvc", strict=True))
_FLOAT = r"""\begin{table*}[tp]
\centering
\sbox4{\footnotesize\setlength{\tabcolsep}{3pt}\begin{tabular}{@{}c@{}}
<panels>
\end{tabular}}%
\sbox6{\parbox[t]{\linewidth}{\caption[<name>]{\footnotesize <caption>}\label{tab:<label>}}}%
% Shrinks the table only if it is wider or taller than the page allows.
\ifdim\wd4>\linewidth\sbox4{\resizebox{\linewidth}{!}{\usebox4}}\fi
\edef\room{\the\dimexpr\textheight-\ht6-\dp6-2\baselineskip}%
\ifdim\dimexpr\ht4+\dp4>\room\sbox4{\resizebox*{!}{\room}{\usebox4}}\fi
\usebox4\par\usebox6
\end{table*}
"""


class _Typeset(NamedTuple):
    latex: str
    width: float
    lines: int = 1


class _Panel(NamedTuple):
    latex: str
    lines: int


def as_latex(table: Table) -> str:
    """Floats for pdfLaTeX, XeLaTeX or LuaLaTeX, in one column or two."""
    marks = table.marks
    legend = "; ".join(rf"\textsuperscript{{{mark}}}{_running(why)}" for why, mark in marks.items())
    caption = _running(table.caption) + (f" Empty cells: {legend}." if legend else "")
    room = max(FLOAT_LINES - len(caption) // CAPTION_CHARACTERS_A_LINE, FLOAT_LINES // 2)
    floats: list[list[_Panel]] = [[]]
    for panel in _panels(table, room):
        lines = sum(one.lines for one in (*floats[-1], panel))
        if floats[-1] and lines > (FLOAT_LINES if floats[1:] else room):
            floats.append([])
        floats[-1].append(panel)
    text = "% Needs \\usepackage{booktabs,graphicx}.\n"
    for number, panels in enumerate(floats):
        parts = {
            "panels": " \\\\ \\addlinespace\n".join(panel.latex for panel in panels),
            "name": escaped(table.name),
            "caption": rf"Continues Table~\ref{{tab:{table.name}}}." if number else caption,
            "label": f"{table.name}-{number + 1}" if number else table.name,
        }
        text += "".join(parts.get(piece, piece) for piece in re.split(r"<(\w+)>", _FLOAT))
    return text


def escaped(text: str) -> str:
    """Letters that LaTeX's own fonts lack are transliterated, since pdfLaTeX would stop at them."""
    text = re.sub(r"\s+", " ", unicodedata.normalize("NFC", text))
    return "".join(_character(character) for character in re.sub("-(?=-)", "-\u200c", text))


def _character(character: str) -> str:
    if character == "\u200c":  # Parts a ligature.
        return "{}"
    if character in _LATEX or character.isascii():
        return _LATEX.get(character, character if character.isprintable() else "")
    letter, *accents = list(unicodedata.normalize("NFD", character))
    if letter.isascii() and letter.isalpha() and len(accents) == 1 and accents[0] in _ACCENTS:
        return f"\\{_ACCENTS[accents[0]]}{{{letter}}}"
    return "".join(map(_character, anyascii(character)))


def _running(text: str) -> str:
    """Text for a caption, whose long names may break."""
    pieces = (re.findall(r".{1,24}?(?:[-._/]+(?=\D)|$)|.{24}", w) if w[24:] else [w] for w in text.split())
    return " ".join(r"\hspace{0pt}".join(map(escaped, word)) for word in pieces)


def _panels(table: Table, room: int) -> Iterator[_Panel]:
    marks, keys = table.marks, table.key_columns
    # On the left, figures with a deviation line up with those that have none.
    has_seeds = any(deviation_of(cell) for row in table.rows for cell in row)
    sides = ["r" if is_numeric and not has_seeds else "l" for is_numeric in table.numeric]
    limits = [NAME_WIDTH if number < keys else PROSE_WIDTH for number in range(len(table.columns))]
    rows = [
        (block, [_cell(cell, width, table, marks) for cell, width in zip(cells, limits, strict=True)])
        for block, cells in table.printed_rows
    ]
    widths = [max((row[n].width for _, row in rows), default=0) for n in range(len(table.columns))]
    headings = [
        _wrapped(name, max(int(width), HEADING_WIDTH), "b", side)
        for name, width, side in zip(table.columns, widths, sides, strict=True)
    ]
    widths = [max(width, heading.width) + 1.5 for width, heading in zip(widths, headings, strict=True)]
    for columns in _split(table, widths):
        head = [rf"\begin{{tabular}}{{{''.join(sides[n] for n in columns)}}}", r"\toprule"]
        head += [*_group_lines(table, columns), _line([headings[n] for n in columns]), r"\midrule"]
        head_lines = 2 + bool(table.groups) + max(headings[n].lines for n in columns)
        total = sum(max(row[n].lines for n in columns) for _, row in rows) + len({*(table.blocks or ())})
        parts = math.ceil(total / (room - head_lines))
        limit = head_lines + total / max(parts, 1) + 3  # Even parts, so that no row is left on its own.
        body: list[str] = []
        lines, last_block = head_lines, None
        for block, row in rows:
            cells = [row[n] for n in columns]
            height = max(cell.lines for cell in cells)
            if body and lines + height > limit:
                yield _panel(head, body, lines)
                body, lines, last_block = [], head_lines, None
            if block != last_block and table.has_blocks:
                body += [r"\midrule"] if body else []
                body.append(rf"\multicolumn{{{len(columns)}}}{{l}}{{\textit{{{escaped(block)}}}}} \\")
                lines += 1
            body.append(_line(cells))
            lines, last_block = lines + height, block
        yield _panel(head, body, lines)


def _panel(head: list[str], body: list[str], lines: int) -> _Panel:
    return _Panel("\n".join([*head, *body, r"\bottomrule", r"\end{tabular}"]), lines)


def _split(table: Table, widths: Sequence[float]) -> list[list[int]]:
    """The columns of each panel: those that name a row, then whole groups, shared out evenly."""
    keys = list(range(table.key_columns))
    others = range(len(keys), len(widths))
    groups = [list(group) for _, group in groupby(others, lambda n: table.groups[n] if table.groups else n)]
    room = max(PANEL_WIDTH - sum(widths[: len(keys)]), PANEL_WIDTH / 3)
    total = sum(widths[len(keys) :])
    share = total / max(math.ceil(total / room), 1)
    panels: dict[int, list[int]] = {}
    for group in groups:
        middle = sum(widths[len(keys) : group[0]]) + sum(widths[n] for n in group) / 2
        panels.setdefault(int(middle / share), list(keys)).extend(group)
    return list(panels.values()) or [keys]


def _group_lines(table: Table, columns: Sequence[int]) -> list[str]:
    cells, rules, first = [], "", 1
    for name, group in groupby(table.groups[n] for n in columns if table.groups):
        span = len(list(group))
        cells.append(rf"\multicolumn{{{span}}}{{c}}{{{_wrapped(name, NAME_WIDTH // 2, 'b', 'c').latex}}}")
        rules += rf"\cmidrule(lr){{{first}-{first + span - 1}}}" if name else ""
        first += span
    return [" & ".join(cells) + r" \\", rules] if cells else []


def _line(cells: Sequence[_Typeset]) -> str:
    return " & ".join(cell.latex for cell in cells) + r" \\"


def _cell(cell: Cell, limit: int, table: Table, marks: dict[str, str]) -> _Typeset:
    """A leaderboard leaves its intervals to the CSV."""
    if isinstance(cell, Missing) and cell.why in marks:
        return _Typeset(rf"--\textsuperscript{{{marks[cell.why]}}}", 2)
    if not isinstance(cell, Score):
        return _wrapped(text_of(cell), limit, "t", "l")
    text, deviation = text_of(cell), deviation_of(cell)
    interval = f"({interval_of(cell)})" if table.blocks is None and interval_of(cell) else ""
    latex = rf"\textbf{{{escaped(text)}}}" if cell.is_best else escaped(text)
    latex += deviation and rf"\textsubscript{{{escaped(deviation)}}}"
    latex += interval and rf" {{\scriptsize {escaped(interval)}}}"
    return _Typeset(latex, len(text) + 0.9 * len(deviation + interval))


def _wrapped(text: str, limit: int, baseline: str, side: str) -> _Typeset:
    lines = textwrap.wrap(" ".join(text.split()), limit) or [""]
    latex = r" \\ ".join(map(escaped, lines))
    if lines[1:]:
        latex = rf"\begin{{tabular}}[{baseline}]{{@{{}}{side}@{{}}}}{latex}\end{{tabular}}"
    return _Typeset(latex, max(len(anyascii(line)) for line in lines), len(lines))
