import json

import openpyxl
import pytest

from glotforge import score_events, score_ner, score_ordering, score_simplification
from glotforge.util.errors import InputError

GOLD_ORDERS = '{"id": 1, "order": [0, 1]}\n{"id": "b", "order": [2, 0, 1]}\n'
GOLD_TAGS = "Ana B-PER\nleft O\n\nin O\nOslo B-LOC\n"


@pytest.fixture
def files(tmp_path):
    def save(*contents):
        paths = [tmp_path / f"file{number}" for number in range(len(contents))]
        for path, content in zip(paths, contents, strict=True):
            path.write_text(content, encoding="utf-8")
        return paths

    return save


def test_orders_are_matched_by_id_across_formats(files):
    scores = score_ordering(*files(GOLD_ORDERS, "ID;Order\nb;0 2 1\n1;[0, 1]\n"))
    # Story 1 is right; story b has one inversion, 1 - 4 / 6.
    assert (scores["tau"], scores["pmr"]) == pytest.approx(((1 + 1 / 3) / 2, 50))
    assert json.loads(json.dumps(scores, allow_nan=False)) == scores


def test_one_sentence_stories_are_counted_apart(files, caplog):
    orders = GOLD_ORDERS + '{"id": "c", "order": [0]}'
    scores = score_ordering(*files(orders, orders))
    assert (scores["count"], scores["too_short"]) == (2, 1)
    assert "'c'" in caplog.text


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("1,0 1", r"missing ids .* \('b'\)"),
        ("1,0 1\nb,0 1 2\nz,0 1", r"extra ids .* \('z'\)"),
        ("1,0 1\n1,1 0", "line 3: the id '1' is repeated from .*line 2"),
        ("1,0 1\nb,0 0 1", r"line 3: the order of 'b', \[0, 0, 1\], is not a permutation of 0 to 2"),
        ("1,0 1\nb,0 1", "not a permutation of 0 to 2"),
        ("1,1 2\nb,0 1 2", "Count from 0"),
        (",0 1", "line 2: id is empty"),
    ],
)
def test_orders_that_do_not_match_are_refused_by_name(files, rows, message):
    with pytest.raises(InputError, match=message):
        score_ordering(*files(GOLD_ORDERS, f"id,order\n{rows}\n"))


def test_entities_are_scored_and_unknown_labels_announced(files, caplog):
    scores = score_ner(*files(GOLD_TAGS, "Ana B-PER\nleft B-MISC\n\nin B-LOC\nOslo I-LOC\n"))
    assert (scores["precision"], scores["recall"], scores["f1"]) == pytest.approx((1 / 3, 1 / 2, 2 / 5))
    assert "'MISC'" in caplog.text


@pytest.mark.parametrize(
    ("predicted", "message"),
    [
        (GOLD_TAGS.replace("Oslo", "Rome"), "sentence 2 .* token 2 is 'Rome', not 'Oslo'"),
        (GOLD_TAGS.replace("\n\n", "\n"), "1 sentences, not 2; in sentence 1 .* token 3 is 'in'"),
        (GOLD_TAGS + "\nmore O\n", "3 sentences, not 2"),
    ],
)
def test_tokens_that_do_not_line_up_are_refused(files, predicted, message):
    with pytest.raises(InputError, match=message):
        score_ner(*files(GOLD_TAGS, predicted))


def test_blank_lines_as_spacing_change_nothing(files):
    source, predicted, reference, spaced = files("a b c\nd e\n", "a c\nd\n", "a b\nd\n", "\na c\n\nd\n\n")
    assert score_simplification(source, spaced, [reference]) == score_simplification(
        source, predicted, [reference]
    )


@pytest.mark.parametrize("predicted", ["\nd\n", "a\n\n"])
def test_an_empty_prediction_is_scored(files, predicted):
    source, predicted, reference = files("a b c\nd e\n\n", predicted, "a b\nd")
    assert score_simplification(source, predicted, [reference])["count"] == 2


@pytest.mark.parametrize(
    ("predicted", "reference", "message"),
    [
        ("a\n", "a\nb\n", "file1 has 1 lines, but .*file0 has 2"),
        ("a\nb\n", "a\nb\nc\n", "file2 has 3 lines"),
        ("a\nb\n", "\nb\n", "line 1: the sentence has no reference"),
    ],
)
def test_files_that_are_not_aligned_are_refused(files, predicted, reference, message):
    source, predicted, reference = files("a\nb\n", predicted, reference)
    with pytest.raises(InputError, match=message):
        score_simplification(source, predicted, [reference])


SOURCES = [
    "The committee postponed the vote owing to the storm.",
    "Residents were instructed to remain indoors.",
    "The bridge was subsequently reopened to traffic.",
]
SIMPLE = [
    "The committee delayed the vote because of the storm.",
    "People were told to stay inside.",
    "The bridge was later opened again.",
]
PAIRS = list(zip(SOURCES, SIMPLE, strict=True))


def lines(*texts):
    return "".join(f"{text}\n" for text in texts)


def json_lines(*rows):
    return lines(*map(json.dumps, rows))


def simplified(pairs):
    return json_lines(*({"text": text, "simplified": simple} for text, simple in pairs))


@pytest.fixture
def score(files):
    def against_simple(predicted, source=None, reference=None):
        *paths, reference = files(source or lines(*SOURCES), predicted, reference or lines(*SIMPLE))
        return score_simplification(*paths, [reference])

    return against_simple


def test_a_blank_line_never_shifts_the_pairs(score):
    source, reference = (lines(texts[0], "", *texts[1:]) for texts in (SOURCES, SIMPLE))
    with pytest.raises(InputError, match="file0, line 2: the sentence has no source"):
        score(lines(SIMPLE[0], "Yes.", SIMPLE[1], ""), source, reference)
    found = score(lines(SIMPLE[0], "", SIMPLE[1], ""), source, reference)
    assert found == score(lines(*SIMPLE[:2], ""))
    assert (found["bleu"], found["sari"]) == pytest.approx((66.25, 78.60), abs=0.01)


@pytest.mark.parametrize(
    "predicted",
    [
        simplified(PAIRS),
        json.dumps([{"prediction": text} for text in SIMPLE], indent=1),
        json_lines(*({"text": text} for text in SIMPLE)),
        lines("simplified", *SIMPLE),
        lines("text,simplified", *map(",".join, PAIRS)),
        lines("Output\tSource", *("\t".join(pair[::-1]) for pair in PAIRS)),
    ],
)
def test_rows_score_as_their_lines_do(score, predicted):
    assert score(predicted) == score(lines(*SIMPLE))
    assert (score(predicted)["bleu"], score(predicted)["sari"]) == pytest.approx((100, 91.67), abs=0.01)


def test_one_workbook_can_hold_all_three(score, tmp_path):
    book, path = openpyxl.Workbook(), tmp_path / "all.xlsx"
    for row in [("complex", "simple", "simplified"), *((a, json.dumps([b]), a) for a, b in PAIRS)]:
        book.active.append(row)
    book.save(path)
    assert score_simplification(path, path, [path]) == score(lines(*SOURCES))


def test_a_null_prediction_counts_as_an_empty_one_and_is_announced(score, caplog):
    found = score(simplified([*PAIRS[:2], (SOURCES[2], None)]))
    assert (found["count"], found["empty"]) == (3, 1)
    assert "1 of the predictions are blank or null" in caplog.text
    assert found == score(lines(*SIMPLE[:2], ""))


@pytest.mark.parametrize(
    ("predicted", "message"),
    [
        (simplified(PAIRS[::-1]), "file1, line 1 is for 'The bridge.*file0, line 1 is 'The commit"),
        (simplified(PAIRS[:2]), "file1 has 2 lines"),
        (json_lines(*({"text": a, "easy": b} for a, b in PAIRS)), "no simplified field, only 'text', 'easy'"),
        (lines(*map("\t".join, PAIRS)), "a table with no column named simplified"),
    ],
)
def test_rows_that_would_be_misread_are_refused(score, predicted, message):
    with pytest.raises(InputError, match=message):
        score(predicted)


def test_the_width_of_a_character_costs_nothing(score):
    source, reference = "彼は１０個の林檎を購入しましたか？", "彼は１０こりんごを買いましたか？"
    found = score("彼は10こりんごを買いましたか?", source, reference)
    assert (found["sari"], found["bleu"]) == pytest.approx((100, 100))


def columns(*tags, numbered=False):
    rows = zip(["Mara", "left", "Oslo"], *map(str.split, tags), strict=True)
    return lines(*(f"{n}\t" * numbered + "\t".join(row) for n, row in enumerate(rows, 1)))


RIGHT, HALF, NONE, CHUNKS, NESTED = "B-PER O B-LOC", "B-PER O B-ORG", "O O O", "B-NP B-VP B-NP", "B-LOC O O"


@pytest.mark.parametrize("numbered", [True, False])
@pytest.mark.parametrize(
    ("gold", "predicted", "f1", "column"),
    [
        ([RIGHT], [RIGHT, HALF], 0.5, 2),
        ([RIGHT], [HALF, RIGHT], 0.5, 1),
        ([RIGHT], [RIGHT, NONE], 0, 2),
        ([RIGHT], [HALF, NONE], 0.5, 1),
        ([RIGHT], [CHUNKS, RIGHT], 1, 2),
        ([RIGHT], [CHUNKS, RIGHT, HALF], 0.5, 3),
        ([RIGHT, HALF], [RIGHT, HALF], 0.5, 2),
        ([RIGHT, HALF], [RIGHT, "B-PER O O"], 2 / 3, 2),
    ],
)
def test_predicted_tags_are_told_from_gold_ones(files, caplog, numbered, gold, predicted, f1, column):
    paths = files(*(columns(*tags, numbered=numbered) for tags in (gold, predicted)))
    assert score_ner(*paths)["f1"] == pytest.approx(f1)
    assert f"Column {column + 1 + numbered} was read as the predicted one" in caplog.text


def test_chunks_and_nested_entities_are_not_taken_for_predictions(files):
    nested = columns(RIGHT, NESTED, numbered=True)
    assert score_ner(*files(nested, columns(RIGHT, NONE, numbered=True)))["f1"] == 1
    assert score_ner(*files(nested, columns(RIGHT, NESTED, HALF, NESTED, numbered=True)))["f1"] == 0.5
    assert score_ner(*files(columns(CHUNKS, RIGHT), columns(CHUNKS, HALF)))["f1"] == 0.5


TAGGED = {"tokens": ["Mara", "left", "Oslo"], "tags": RIGHT.split()}
EVENT = {"type": "Move", "trigger": {"start": 5, "end": 9}, "arguments": []}
EVENTS = {"text": "Mara left Oslo", "events": [EVENT]}
PUZZLE = {"id": 1, "sentences": ["One.", "Two."], "order": [0, 1]}


def test_event_types_and_roles_in_another_spelling_are_announced(files, caplog):
    gold, predicted = (
        json_lines(EVENTS | {"events": [EVENT | {"type": kind, "arguments": [[0, 4, role]]}]})
        for kind, role in (("Move", "Agent"), ("MOVE", "Agent."))
    )
    assert score_events(*files(gold, predicted))["trigger_f1"] == 0
    assert "They count as wrong: 'Agent.', 'MOVE'" in caplog.text


def test_offsets_that_were_counted_before_accents_were_decomposed_get_a_notice(files, caplog):
    gold, predicted = (
        json_lines({"text": name, "spans": [[0, 4, "PER"]]}) for name in ("Jörg", "Jo\u0308rg")
    )
    assert score_ner(*files(gold, predicted))["f1"] == 0
    assert "file1, line 1: the span 'Jo\u0308r' cuts a word" in caplog.text


def test_columns_are_chosen_against_gold_in_json_too(files):
    assert score_ner(*files(json_lines(TAGGED), columns(RIGHT, HALF, numbered=True)))["f1"] == 0.5


@pytest.mark.parametrize(
    ("scorer", "gold", "value"),
    [(score_ner, TAGGED, HALF.split()), (score_events, EVENTS, []), (score_ordering, PUZZLE, [1, 0])],
)
def test_predictions_beside_a_copy_of_the_gold_labels_are_not_passed_over(files, caplog, scorer, gold, value):
    with pytest.raises(InputError, match="'predicted' is not read"):
        scorer(*files(json_lines(gold), json_lines(gold | {"predicted": value})))
    scorer(*files(json_lines(gold), json_lines(gold | {"mine": value})))
    assert "not from 'mine'" in caplog.text


def test_tags_that_were_not_found_are_never_scored_in_silence(files, caplog):
    with pytest.raises(InputError, match="file0 has no spans"):
        score_ner(*files(columns(NONE), columns(RIGHT)))
    score_ner(*files(columns(RIGHT), columns(RIGHT, "1 0 3")))
    assert "Column 3 was not read" in caplog.text
    score_ner(*files(columns(RIGHT), columns(NONE)))
    assert "marks no spans at all" in caplog.text


def test_an_order_of_other_sentences_is_refused(files):
    with pytest.raises(InputError, match="line 1: the sentences of '1' are not those of"):
        score_ordering(*files(json_lines(PUZZLE), json_lines(PUZZLE | {"sentences": ["Two.", "One."]})))


@pytest.mark.parametrize(
    ("scorer", "gold", "change"),
    [
        (score_ordering, PUZZLE, {"sentences": ["Eins.", "Zwei."]}),
        (score_ner, TAGGED, {"tokens": ["Mara", "left", "Rome"]}),
        (score_ner, TAGGED, {"tags": HALF.split()}),
        (score_events, EVENTS, {"text": "Mara left Rome"}),
        (score_events, EVENTS, {"events": [EVENT | {"type": "Die"}]}),
    ],
)
def test_test_sets_that_differ_have_different_signatures(files, scorer, gold, change):
    one, other = files(json_lines(gold), json_lines(gold | change))
    assert scorer(one, one)["signature"] != scorer(other, other)["signature"]


def test_a_signature_follows_content_and_not_format_or_predictions(files, score):
    conll, rows, half = files(columns(RIGHT), json_lines(TAGGED), columns(HALF))
    assert score_ner(conll, half)["signature"] == score_ner(rows, rows)["signature"]
    signature = score(lines(*SIMPLE))["signature"]
    assert signature == score(lines(*"abc"), lines(*SOURCES[::-1]), lines(*SIMPLE[::-1]))["signature"]
    assert signature != score(lines(*SIMPLE), source=lines(*"abc"))["signature"]
    assert signature != score(lines(*SIMPLE), reference=lines(*"abc"))["signature"]
