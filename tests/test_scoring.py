import json
import subprocess
import sys

import pytest

from glotforge import score_ner, score_ordering, score_simplification
from glotforge.errors import InputError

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


@pytest.mark.parametrize(
    ("system", "published"),
    [
        ("system-outputs/ACCESS", 40.13),
        ("system-outputs/Dress-Ls", 36.59),
        ("system-outputs/PBMT-R", 34.63),
        ("asset.test.orig", 20.73),
    ],
)
def test_sari_on_asset_is_the_published_value(reference_data, system, published):
    asset = reference_data / "simplification" / "asset"
    scores = score_simplification(
        asset / "asset.test.orig", asset / system, sorted(asset.glob("*.test.simp.*"))
    )
    assert scores["sari"] == pytest.approx(published, abs=0.01)


def test_scoring_loads_no_model_or_spreadsheet_library():
    code = "from glotforge import score_ner, score_ordering, score_simplification; import sys; "
    code += "assert not {'torch', 'openpyxl', 'scipy'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
