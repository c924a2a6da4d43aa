import json
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from glotforge.languages import Language, get_language, known_languages
from glotforge.text.segmentation import load_splitter, loading, prepare_splitter, splitter_revision
from glotforge.util.errors import ConfigError

CASES = [json.loads(line) for line in Path(__file__).with_name("cases.jsonl").read_bytes().splitlines()]
BOTH = pytest.mark.parametrize("name", ["punkt", "rules"])


@cache
def splitter(code, name):
    return load_splitter(get_language(code), name)


@BOTH
@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_known_kinds_of_fault(case, name):
    assert splitter(case["language"], name).split([case["text"]]) == [case["sentences"]]


@BOTH
@pytest.mark.parametrize(
    ("code", "marked"),
    [
        (
            "en",
            "She moves to the U.S. |He joins the U.S. Navy with Bo Jr. and Al. |They try plan B. |It fails.",
        ),
        (
            "en",
            'He says no. |No. 5 is empty. |"Go. Now!" she says. |He is late (or lost. Who knows?) again.',
        ),
        ("en", 'She reads: "I left. Do not follow." |1922. |The war is over...! |Nobody cheers.'),
        ("en", "He finds a way to escape. |then he waits approx. ten days. |iPhones ring."),
        (
            "de",
            "Er wird 18. |Dann zieht er z. B. ins 3. Haus. |»Komm!« |Sie folgt Ludwig XIV. |Das ist alles.",
        ),
        ("en", f'"I {"really " * 15}left. |Do not follow." |She does.'),
        ("en", '"Why?" Old Tom asks. |"Run!" |Tom runs.'),
        ("fa", "د. احمدی آمد... و رفت. |سارا ماند."),
        ("zh", "“快跑！”他喊道。|“为什么？”|她不动。"),
        ("fr", "En 52 av. J.-C. César arrive. |J.-P. Roy le suit… |Il pleut."),
        ("es", "—¿Vienes? —pregunta ella. |—No. |Viven en EE. UU. |Nadie lo sabe."),
        ("es", "El Excmo. Sr. Gob. Ruiz ve a Mons. Ortega y al Pbro. Díaz. |La Lcda. Paz llama al sr. Gil."),
        (
            "es",
            "¿Vendrá... Pedro? |¡Dijo «¡Vete!» Ana! |Sí. |¡Fuego! ¡Fuego! grita él. |¿Él? ¿Yo?, dice.",
        ),
        ("es", "Al grito de ¡Fuego! María huye. |Ve ¡Ay, Carmela! (1990) y grita ¡Bravo! |Luis calla."),
        ("es", "En casa, grita ¡Socorro! |Ana acude. |En la calle grita ¡Alto! |Nadie para."),
        ("fa", "او به خانه رفت… |سارا کتاب، دفتر و… خرید."),
        ("hu", 'Fürdés, vacsora és alvás. " |Ő is így élt.'),
        ("tr", "Sesini dünyaya duyurdu. dedi Ali. |Sonra gitti."),
        ("uk", "«Іди, — каже вона. |— Швидше». |«Ні. Стій», — каже ген. Орлик. |Він спав. |потім пішов."),
        ("uk", "«Море наше по праву. |Ми повинні його повернути». |Хто знає? |ніхто. |Де вона? — питає він."),
        ("tr", "“Gel!” diye bağırır. |2. Dünya Savaşı başlar. |İki yıl geçer."),
        ("uk", "Там є книги, мапи і т. д. |Іван їх бере у 1921 р. |Він тікає."),
        ("fa", "او رفت.|سارا ماند. |علی) ع (آمد. |حسن) ع (رفت."),
        ("ja", "「行くな。」|やがて夜になる。|本当か？と彼は聞く。|Dr.ケイは『走れ！犬』を読む！？|終わり"),
        ("zh", "約翰.史密斯喊“快跑！”就走了。|他读过“再见。”的信。|“好。”|她走了。"),
    ],
)
def test_splits_at_the_bars(code, marked, name):
    sentences = [sentence.strip() for sentence in marked.split("|")]

    assert splitter(code, name).split([marked.replace("|", "")]) == [sentences]


def test_a_language_can_add_its_own_terminator():
    greek = Language(code="el", name="Greek", script="Greek", segmentation={"extra_terminators": ";"})

    assert load_splitter(greek).split(["Ποιος ήρθε; Κανείς."]) == [["Ποιος ήρθε;", "Κανείς."]]


PIECES = [*'.!?…。！؟"“”«»「」()， \n\xa0', ". ", "Dr", "He", "word", "3", "B", "他们", "と", "رفت"]


@settings(max_examples=500)
@given(
    st.one_of(st.text(), st.lists(st.sampled_from(PIECES), max_size=40).map("".join)),
    st.sampled_from(known_languages()),
    st.sampled_from(["punkt", "rules"]),
)
def test_sentences_are_substrings_and_nothing_is_lost(text, code, name):
    rest = text
    for sentence in splitter(code, name).split([text])[0]:
        assert sentence and rest.lstrip().startswith(sentence)
        rest = rest.lstrip()[len(sentence) :]

    assert not rest.strip()


def test_revisions_tell_splitters_apart():
    english = get_language("en")

    assert (
        splitter_revision(english) == prepare_splitter(english, "punkt") != prepare_splitter(english, "rules")
    )


@BOTH
def test_new_rules_are_a_new_revision(name, monkeypatch):
    before = splitter_revision(get_language("es"), name)
    monkeypatch.setattr(loading, "RULES_VERSION", loading.RULES_VERSION + 1)

    assert splitter_revision(get_language("es"), name) != before


def test_an_unknown_splitter_lists_the_choices():
    with pytest.raises(ConfigError, match="punkt, rules, stanza"):
        load_splitter(get_language("en"), "spacy")
