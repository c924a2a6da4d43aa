from glotforge.catalogue import open_workspace
from glotforge.spans import LabelledSentence
from glotforge.spans.entities import Tagged
from glotforge.stats.tables import Score
from glotforge.tasks.ner.gold import gold_file
from glotforge.tasks.ner.masakhaner import FOLDERS, MEAN, PUBLISHED
from glotforge.tasks.ner.report.transfer import masakhaner_table
from glotforge.tasks.ner.systems import Scoreboard
from glotforge.workspace.creation import create_workspace
from tests.support.results import cells


def test_the_table_has_a_mean_only_for_a_system_with_all_eighteen_languages():
    gold = [LabelledSentence.from_tags(["Ann", "May"], ["B-PER", "B-DATE"])]
    right, wrong = (
        [Tagged(LabelledSentence.from_tags(["Ann", "May"], [tag, "O"]))] for tag in ("B-PER", "O")
    )
    board, results = Scoreboard(), []
    for number, code in enumerate(FOLDERS):
        results += board.add("english-only", code, gold, right if number < 9 else wrong)
    results += board.add("translate-test/codec", "zu", gold, right)

    table = masakhaner_table([*results, *board.comparisons()])

    ours, theirs = cells(table, "Measured"), cells(table, "Published")
    assert ours["English only"]["Mean"].value == 50
    assert ours["Translate-test, codec"]["Mean"].why == "not run on all of the languages"
    assert ours["Translate-test, codec"]["zu"].value == 100
    assert theirs["Translate-test, codec"]["zu"] == Score(76.9, 1)
    assert theirs["GPT-4"]["bm"] == Score(46.8, 1)


def test_the_published_figures_average_to_the_published_means():
    columns = zip(*(PUBLISHED[code] for code in FOLDERS), strict=True)

    assert [round(sum(column) / 18, 1) for column in columns] == list(PUBLISHED[MEAN])


def test_every_masakhaner_language_finds_its_test_set(reference_data, tmp_path):
    workspace = open_workspace(create_workspace(tmp_path, "masakhaner", reference_data))

    assert all(gold_file(code, workspace).find(workspace) for code in FOLDERS)
