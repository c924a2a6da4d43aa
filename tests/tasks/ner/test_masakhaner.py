from glotforge.spans import LabelledSentence
from glotforge.spans.entities import Tagged
from glotforge.stats.tables import NOT_RUN, Score
from glotforge.tasks.ner.masakhaner import FOLDERS, MEAN, PUBLISHED, gold_file
from glotforge.tasks.ner.report.transfer import masakhaner_table
from glotforge.tasks.ner.systems import Scoreboard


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

    rows = {tuple(row[:2]): dict(zip(table.columns, row, strict=True)) for row in table.rows}
    assert rows["Mean", "measured"]["English only"].value == 50
    assert rows["Mean", "measured"]["Translate-test, codec"] == NOT_RUN
    assert rows["isiZulu", "measured"]["Translate-test, codec"].value == 100
    assert rows["isiZulu", "published"]["Translate-test, codec"] == Score(76.9, 1)
    assert rows["Bambara", "published"]["LLM"] == Score(46.8, 1)


def test_the_published_figures_average_to_the_published_means():
    columns = zip(*(PUBLISHED[code] for code in FOLDERS), strict=True)

    assert [round(sum(column) / 18, 1) for column in columns] == list(PUBLISHED[MEAN])


def test_every_masakhaner_language_finds_its_test_set(reference_data):
    assert all(list((reference_data / gold_file(code).folder).glob("test.*")) for code in FOLDERS)
