"""The tables in real LaTeX."""

import re
import shutil
import subprocess
from base64 import b64decode

import pytest

from glotforge.report.latex import as_latex
from glotforge.report.page import render
from glotforge.stats.tables import Score, Table
from tests.support.results import crowded_summary

pytestmark = pytest.mark.skipif(
    not (shutil.which("pdflatex") and shutil.which("pdftotext")),
    reason="no pdflatex or pdftotext was found: install texlive-latex-recommended and poppler-utils",
)
ARTICLE, TWO_COLUMNS = "a4paper", "twocolumn,11pt"


def downloads(page):
    found = re.findall(r'download="[^"]*\.tex" href="[^,]*,([^"]*)"', page)
    return [b64decode(link).decode() for link in found]


def typeset(tables, folder, options=ARTICLE):
    """The text of the pages. Anything that sticks out of one, or that a font lacks, fails."""
    preamble = rf"\documentclass[{options}]{{article}}\usepackage{{booktabs,graphicx}}\begin{{document}}"
    (folder / "paper.tex").write_text("\n".join([preamble, "\\clearpage\n".join(tables), r"\end{document}"]))
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", "paper.tex"]
    done = subprocess.run(command, cwd=folder, capture_output=True, check=False)
    log = (folder / "paper.log").read_text(errors="replace")
    assert done.returncode == 0, log[-2000:]
    assert re.findall(r"(?:Overfull|Float too large|Missing character).*", log) == []
    return subprocess.check_output(["pdftotext", "-layout", "paper.pdf", "-"], cwd=folder, text=True)


@pytest.mark.parametrize(("options", "font"), [(ARTICLE, "CMR8"), (TWO_COLUMNS, "CMR9")])
def test_every_table_of_a_crowded_paper_profile_fits_and_stays_legible(tmp_path, options, font):
    tables = downloads(render(crowded_summary()))

    text = typeset(tables, tmp_path, options)

    assert len(tables) > 20
    assert all(figure in text for figure in ("20.26", "22.28", "16.16", "8.05", "76.9", "0.833", "42.77"))
    subprocess.run(["pdftohtml", "-xml", "-q", "-zoom", "1", "paper.pdf"], cwd=tmp_path, check=True)
    fonts = re.findall(rf'size="(\d+)" family="[^"]*{font}', (tmp_path / "paper.xml").read_text())
    assert min(map(int, fonts)) >= 6


def test_every_table_of_a_built_workspace_fits(built_workspace, tmp_path):
    files = [path.read_text() for path in sorted(built_workspace.report_folder.glob("tables/*.tex"))]
    tables = downloads((built_workspace.report_folder / "index.html").read_text())

    assert "Sample data" in typeset(tables, tmp_path)
    assert len(files) >= 8 and set(files) <= set(tables)


def test_users_text_is_printed_as_text(tmp_path):
    names = [r"\input{paper}", "[1] 50% & #2", "*a--b", "Москва ß", "".join(map(chr, range(0x250)))]
    rows = [[name, Score(1.0)] for name in names]

    text = typeset([as_latex(Table("t", " ".join(names), names[:2], rows))], tmp_path)

    assert all(text.count(name) >= 2 for name in (r"\input{paper}", "[1] 50% & #2", "*a--b", "Moskva ß"))
