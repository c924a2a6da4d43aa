import csv
import io

from glotforge.report.latex import as_latex
from glotforge.report.page import leaderboards, render
from glotforge.report.spreadsheet import as_csv
from glotforge.stats.tables import Missing, Score
from tests.support.results import board, cells, crowded_summary, model, results, summary_with, texts

CORPUS_COUNTS = (
    *("pages", "narratives_from_dumps", "narratives_from_jsonl"),
    *("validation", "test", "test_leaked", "test_leak_unknown", "length_unit"),
)


def ordering(*rows, **keys):
    """Rows of a system, what it trained on, and its τ on each test set."""
    return summary_with(
        experiments=[model("ordering", name, data) for name, data, _ in rows],
        ordering=[
            row
            for name, _, taus in rows
            for one, tau in taus.items()
            for row in results(name, one, tau=tau, pmr=10)
        ],
        **keys,
    )


def best(table, heading, block="Measured"):
    return [name for name, row in cells(table, block).items() if getattr(row[heading], "is_best", False)]


def test_the_best_measured_figure_is_bold_with_its_ties_and_no_published_one_is():
    summary = ordering(
        *((name, ["en"], {"en": tau}) for name, tau in [("a", 0.5), ("b", 0.6001), ("c", 0.6004)])
    )

    table = board(summary, "ordering-task-a")

    assert best(table, "en τ") == ["b", "c"]
    assert best(table, "en PMR") == best(table, "en τ", "Published") == []
    assert r"b & \textbf{0.600} & 10.0 \\" in as_latex(table)
    assert r"mBERT$^\dagger$ & 0.78 & 20.26 \\" in as_latex(table)
    rows = {row["System"]: row for row in csv.DictReader(io.StringIO(as_csv(table)))}
    assert (rows["b"]["Best in"], rows["GPT-4"]["Figures"], rows["GPT-4"]["en PMR"]) == (
        "en τ",
        "Published",
        "24.35",
    )
    assert "may not be comparable" in table.caption


def test_a_result_is_in_task_a_if_the_model_saw_the_language_and_else_in_task_b():
    summary = ordering(("a", ["en"], {"en": 0.1, "it": 0.2}), ("b", ["it"], {"it": 0.3}))

    task_a, task_b = (cells(board(summary, f"ordering-task-{task}")) for task in "ab")

    assert texts(task_a["a"])[::2] == ["0.100", "not trained on this language"]
    assert {name: texts(row)[0] for name, row in task_b.items()} == {"a": "0.200", "mBERT from es": "0.74"}


def test_a_users_system_needs_no_training_data_to_have_a_row():
    summary = ordering(("mine", [], {"en": 0.1, "ja": 0.2}), corpus=[{"language": "ja", "train": 0}])
    summary["corpus"][0] |= dict.fromkeys(CORPUS_COUNTS, 0) | {"drops": [], "dropped_templates": []}

    assert texts(cells(board(summary, "ordering-task-a"))["mine"]) == ["0.100", "10.0"]
    assert cells(board(summary, "ordering-task-b"))["mine"]["ja τ"].value == 0.2


def test_one_recipe_trained_for_each_language_is_one_row_as_in_multiso():
    summary = ordering(
        *((f"pairs-bert-{code}", [code], {code: tau}) for code, tau in [("en", 0.1), ("de", 0.2)])
    )

    rows = cells(board(summary, "ordering-task-a"), "Measured")

    assert {name: texts(row)[::2] for name, row in rows.items()} == {"pairs-bert-*": ["0.100", "0.200"]}


def test_an_llm_meets_a_trained_model_on_the_stories_that_they_share():
    shared = results("gpt", "en", "against=experiment:a", 40, tau=0.4, pmr=20, tau_other=0.3, pmr_other=30)
    summary = ordering(
        ("a", ["en"], {"en": 0.9}), llm_ordering=results("gpt", "en", count=50, tau=0.1, pmr=1) + shared
    )

    table = board(summary, "ordering-task-a")

    block = "Measured on the stories that the LLMs were given"
    rows = cells(table, block)
    assert (texts(rows["a"]), texts(rows["gpt (LLM)"])) == (["0.300", "30.0"], ["0.400", "20.0"])
    assert (best(table, "en τ", block), best(table, "en PMR", block)) == (["gpt (LLM)"], ["a"])
    assert list(cells(table, "Measured")) == ["a"]


def test_f1_and_its_deviation_over_seeds_are_out_of_100_everywhere():
    tagger = model("ner", "ner", default=True) | {"curve": [{"step": 5, "loss": 1, "validation": 0.654}]}
    summary = summary_with(experiments=[tagger], ner=results("ner", "de", seeds=3, f1=0.876))

    table, page = board(summary, "ner"), render(summary)

    assert r"87.6\textsubscript{$\pm$8.8}" in as_latex(table) and "over 3 seeds" in table.caption
    assert "de deviation" in as_csv(table)
    assert "±8.8" in page and "5: 65.4" in page
    assert "0.876" not in page and "0.654" not in page


def test_a_mean_of_fewer_languages_does_not_compete():
    scores = {"both": {"en": 0.5, "fr": 0.7, "mean": 0.6}, "one": {"en": 0.9, "mean": 0.9}}
    rows = [
        row for name in scores for code, r in scores[name].items() for row in results(name, code, pearson=r)
    ]

    found = cells(board(summary_with(readability=rows), "readability"))

    assert texts(found["one"]) == ["0.900", "not tested on this set", "not tested on every language"]


def test_a_mean_of_some_masakhaner_languages_stands_beside_the_published_mean_of_the_same():
    rows = [row for code in ("xh", "zu", "mean") for row in results("translate-train/given", code, f1=0.5)]

    found = cells(board(summary_with(ner_transfer=rows), "ner-masakhaner"))

    assert found["Translate-train, given labels"]["Mean of 2"].value == 50
    assert texts(found["Translate-train, codec"])[-1] == "72.6"  # Of 70.4 and 74.8.


def test_a_language_that_failed_has_a_column_that_says_so():
    partitions = [{"name": "stories[de]", "state": "missing"}]
    caveats = {"models": [], "caps": {}, "failed": ["dumps[de]"], "missing": ["stories[de]"], "stale": []}
    summary = ordering(("a", ["en"], {"en": 0.1}), caveats={"ordering_metrics": caveats})
    summary |= {"ordering": summary["ordering"] + results("a", "fr", tau=0.2, pmr=1)}
    summary["partitions"] = [one | {"content_hash": None, "drops": {}} for one in partitions]

    table = board(summary, "ordering-task-b")

    assert cells(table)["a"]["de τ"].why == "dumps[de] failed"
    assert r"--\textsuperscript{a}" in as_latex(
        table
    ) and r"\textsuperscript{a}dumps{[}de{]} failed" in as_latex(table)


def test_every_cell_of_a_leaderboard_is_a_figure_or_says_why_not():
    found = [cell for table in leaderboards(crowded_summary()) for row in table.rows for cell in row[1:]]

    assert {type(cell) for cell in found} == {Score, Missing}


def test_no_baseline_takes_the_headline_of_a_default_model_that_failed():
    caveats = {"models": [], "caps": {}, "failed": ["ordering_model[ordering]"], "missing": [], "stale": []}
    summary = summary_with(
        experiments=[model("ordering", "chance", architecture="random")],
        ordering=results("chance", "en", tau=0.123, pmr=4),
        caveats={"ordering_metrics": caveats},
    )

    headlines = render(summary).split("</header>")[0]

    assert "ordering_model[ordering] failed" in headlines and "0.123" not in headlines


def test_an_llm_that_rated_a_sample_does_not_compete_and_its_domains_add_no_column():
    sample = results("gpt", "en", count=10, pearson=0.9) + results("gpt", "pooled", "domain=law", pearson=0.1)
    raters = results("a", "en", pearson=0.5) + results("b", "en", pearson=0.4)

    table = board(summary_with(readability=raters, readability_llms=sample), "readability")

    assert table.columns == ["System", "en"]
    assert best(table, "en", block=None) == ["a"]
