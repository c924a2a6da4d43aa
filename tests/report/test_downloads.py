import csv
import io
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from glotforge.report.latex import as_latex
from glotforge.report.spreadsheet import as_csv
from glotforge.stats.tables import NOT_RUN, Score, Table

TABLE = Table(
    "scores",
    "τ at 95% & more",
    ["System", "Stories", "τ"],
    [["one_pass", 1200, Score(-0.41239, 2, -0.5, -0.3)], ["random", NOT_RUN, Score(0.0)]],
)


def fields(table):
    return list(csv.reader(io.StringIO(as_csv(table))))


def test_csv_has_whole_figures_and_a_column_for_each_end_of_an_interval():
    assert fields(TABLE) == [
        ["System", "Stories", "τ", "τ low", "τ high", "Why empty", "Caption"],
        ["one_pass", "1200", "-0.41239", "-0.5", "-0.3", "", "τ at 95% & more"],
        ["random", "", "0.0", "", "", "Stories: not run", ""],
    ]


def test_latex_shows_what_the_page_shows():
    lines = as_latex(TABLE).splitlines()

    assert r"\begin{tabular}{lrr}" in lines
    assert r"one\_pass & 1,200 & $-$0.41 {\scriptsize ($-$0.50 to $-$0.30)} \\" in lines
    assert r"\caption[scores]{\footnotesize $\tau$ at 95\% \& more}" in as_latex(TABLE)


@pytest.mark.parametrize("text", ["=1+1", "+1", "-A1", "@SUM(A1)", "\t=1", " \r=1"])
def test_a_formula_stays_text_in_csv(text):
    assert fields(Table("t", "", [text], [[text]])) == [["'" + text]] * 2


def test_a_command_stays_text_in_latex():
    latex = as_latex(Table("t", "", ["Title"], [["[1] \\input{x}\n\n% $^~#"]]))

    assert r"{[}1{]} \textbackslash{}input\{x\} \% \$\textasciicircum{}\textasciitilde{}\# \\" in latex


def test_a_ragged_table_is_refused():
    with pytest.raises(ValueError, match="does not have 2 cells"):
        Table("t", "", ["a", "b"], [["only one"]])


@given(st.text(), st.text())
def test_any_text_gives_plain_ascii_with_its_braces_balanced(name, caption):
    latex = as_latex(Table("t", caption, ["Title"], [[name]]))

    bare = re.sub(r"\\.", "", latex)
    assert latex.isascii() and bare.count("{") == bare.count("}")
    assert "&" not in bare and bare.count("%") == 5


def test_a_wide_and_long_table_keeps_every_cell_once():
    rows = [[f"system{row}", *(f"cell{row}x{column}y" for column in range(30))] for row in range(100)]

    latex = as_latex(Table("t", "", ["System", *map(str, range(30))], rows))

    assert sorted(re.findall(r"cell\w+", latex)) == sorted(cell for row in rows for cell in row[1:])
    assert all(line.startswith("system") for line in latex.splitlines() if "cell" in line)
