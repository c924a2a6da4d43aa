import csv
import io

import pytest

from glotforge.report.downloads import as_csv, as_latex
from glotforge.stats.tables import Score, Table

TABLE = Table(
    "scores",
    "τ at 95% & more",
    ["System", "Stories", "τ"],
    [["one_pass", 1200, Score(-0.41239, 2, -0.5, -0.3)], ["random", None, Score(0.0)]],
)


def fields(table):
    return list(csv.reader(io.StringIO(as_csv(table))))


def test_csv_has_whole_figures_and_a_column_for_each_end_of_an_interval():
    assert fields(TABLE) == [
        ["System", "Stories", "τ", "τ low", "τ high"],
        ["one_pass", "1200", "-0.41239", "-0.5", "-0.3"],
        ["random", "", "0.0", "", ""],
    ]


def test_latex_shows_what_the_page_shows():
    lines = as_latex(TABLE).splitlines()

    assert r"\begin{tabular}{lrr}" in lines
    assert r"one\_pass & 1,200 & $-$0.41 {\scriptsize ($-$0.50 to $-$0.30)} \\" in lines
    assert r"\caption{$\tau$ at 95\% \& more}" in lines


@pytest.mark.parametrize("text", ["=1+1", "+1", "-A1", "@SUM(A1)", "\t=1", " \r=1"])
def test_a_formula_stays_text_in_csv(text):
    assert fields(Table("t", "", [text], [[text]])) == [["'" + text]] * 2


def test_a_command_stays_text_in_latex():
    latex = as_latex(Table("t", "", ["Title"], [["[1] \\input{x}\n\n% $^~#"]]))

    assert r"{[}1{]} \textbackslash{}input\{x\} \% \$\textasciicircum{}\textasciitilde{}\# \\" in latex


def test_a_ragged_table_is_refused():
    with pytest.raises(ValueError, match="does not have 2 cells"):
        Table("t", "", ["a", "b"], [["only one"]])
