import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from glotforge.languages.codes import wikipedias
from glotforge.util.errors import InputError
from glotforge.wikipedia.drafting import draft_rules, language_file, opening, summary
from glotforge.wikipedia.drafting.signs import outline
from glotforge.workspace.creation import SAMPLE_DATA
from tests.support import dumps

STORY = "Jana nájde v mlyne starý list. Vydá sa hľadať jeho pisateľa. Cestou stretne brata a zmieri sa s ním."
HISTORY = "Obec sa spomína v roku 1312.<ref>Kronika</ref> V roku 1850 mala [[mlyn]] a 420 obyvateľov."
MAKING = "Film sa nakrúcal v roku 1990.<ref>Noviny</ref> ''List'' získal cenu."
HEADER = """<mediawiki><siteinfo><namespaces><namespace key="6" case="first-letter">Súbor</namespace>
<namespace key="10">Šablóna</namespace><namespace key="14">Kategória</namespace></namespaces></siteinfo>"""


def slovak_pages(film_title="'''''List'''''", heading="Dej"):
    """Model-written: towns outnumber films, and their History is prose in first place too."""

    def article(box, title, *sections):
        body = "".join(f"\n== {name} ==\n{text}\n" for name, text in sections)
        lead = f"{{{{{box}\n| a = b\n| c = d\n}}}}\n[[Obrázok:X.jpg|thumb]]\n{title} je známy."
        return f"{lead}\n{body}\n[[Kategória:X]]\n[[cs:X]]"

    texts = [
        *[article("Infobox Obec", "'''Lehota'''", ("Dejiny", HISTORY), ("Pamiatky", "* kostol"))] * 30,
        *[article("Filmová karta", film_title, (heading, STORY), ("Výroba", MAKING))] * 6,
        *[article("Knižná karta", film_title, ("Obsah", STORY))] * 2,
        "#presmeruj [[Lehota]]",
    ]
    return [dumps.page(number, f"Strana {number}", text) for number, text in enumerate(texts, 1)]


def write(tmp_path, pages, header=HEADER, form="plain"):
    path = tmp_path / "dump"
    path.write_bytes(dumps.pack(dumps.xml(*pages, header=header), form))
    return path


def chosen(candidates):
    return [candidate.name for candidate in candidates if candidate.is_chosen]


@pytest.mark.parametrize("title", ["'''''List'''''", "«'''List'''»", "'''List''' {{IMDb title|1}}"])
@pytest.mark.parametrize("form", ["gzip", "multistream"])
def test_plots_and_their_infoboxes_are_told_from_the_rest(tmp_path, title, form):
    draft = draft_rules(write(tmp_path, slovak_pages(title), form=form))

    assert chosen(draft.headings) == ["Dej", "Obsah"]
    assert chosen(draft.infoboxes) == ["Filmová karta", "Knižná karta"]
    assert draft.headings[0].examples[0].endswith(f": {STORY}")
    assert draft.keywords == {
        "redirects": ["#PRESMERUJ"],
        "file_namespaces": ["Súbor", "Obrázok"],
        "category_namespaces": ["Kategória"],
        "template_namespaces": ["Šablóna"],
    }


def test_with_no_sign_of_a_work_only_the_best_heading_is_used_and_called_a_guess(tmp_path, caplog):
    draft = draft_rules(write(tmp_path, slovak_pages("'''List'''")))

    assert chosen(draft.headings) == ["Dej"]
    assert "only a guess" in caplog.text


@pytest.mark.parametrize(
    ("lead", "box"),
    [
        ("{{Upraviť|a=b|c=d}}\n{{Filmová_karta\n|a={{b|c=d}}\n|e=f}}Text.", "Filmová karta"),
        ("{{Upraviť|a=b|c=d}}\n{{Infobox Dielo}} Text.", "Infobox Dielo"),
        ("Text {{jazyk|a=b|c=d}} a text.", None),
    ],
)
def test_the_infobox_of_a_lead(lead, box):
    assert outline(lead).box == box


def test_without_a_header_namespaces_come_from_the_pages(tmp_path):
    keywords = draft_rules(write(tmp_path, slovak_pages(), header="<mediawiki>")).keywords

    assert (keywords["file_namespaces"], keywords["category_namespaces"]) == (["Obrázok"], ["Kategória"])


@pytest.mark.parametrize(
    ("code", "heading", "script", "spaces"),
    [
        ("fa", "خلاصه داستان", "Arabic", True),
        ("ja", "あらすじ", "Han+Hiragana", False),
        ("tr", "Konusu", "Latin", True),
        ("uk", "Сюжет", "Cyrillic", True),
        ("zh", "剧情", "Han", False),
    ],
)
def test_any_script(code, heading, script, spaces):
    draft = draft_rules(SAMPLE_DATA / "wikipedia" / f"{code}wiki-sample.xml")

    assert (draft.headings[0].name, draft.script, draft.spaces) == (heading, script, spaces)


def test_reading_stops_at_the_limit_of_articles(tmp_path, monkeypatch):
    monkeypatch.setattr(opening, "MAX_ARTICLES", 33)

    assert draft_rules(write(tmp_path, [*slovak_pages(), "<page>broken</x></page>"])).articles == 33


def test_reading_stops_at_the_limit_of_bytes(tmp_path, monkeypatch):
    monkeypatch.setattr(opening, "MAX_XML_BYTES", 1 << 20)
    pages = [*slovak_pages(), *(dumps.filler(number, 400_000) for number in range(100, 110))]

    assert draft_rules(write(tmp_path, pages)).articles == 38 + 2


def test_a_dump_without_stories_is_refused(tmp_path):
    with pytest.raises(InputError, match="no heading on 30 pages looks like that of a plot"):
        draft_rules(write(tmp_path, slovak_pages()[:30]))


@pytest.mark.parametrize("form", ["plain", "gzip", "bzip2"])
def test_a_dump_that_was_cut_off_is_refused(tmp_path, form):
    path = write(tmp_path, slovak_pages(), form=form)
    path.write_bytes(path.read_bytes()[:-30])

    with pytest.raises(InputError, match="is truncated"):
        draft_rules(path)


def test_a_page_cannot_write_into_the_file_or_the_terminal(tmp_path):
    heading = 'Dej", "x\\'
    pages = [page.replace("Strana", "A\nvariant_markup = true\x9b") for page in slovak_pages(heading=heading)]
    draft = draft_rules(write(tmp_path, pages))

    table = tomllib.loads(language_file(wikipedias()["sk"], draft))["wikipedia"]

    assert table["headings"] == [heading]
    assert "variant_markup" not in table
    assert "\x9b" not in summary(draft)


@given(
    st.lists(st.sampled_from(["{{", "}}", "[[", "]]", "|", "=", "\n== A ==\n", "\n", "'''", ":", "a b. "]))
)
def test_any_markup_gives_scores_from_0_to_1(tokens):
    assert all(0 <= section.story <= 1 for section in outline("".join(tokens)).sections)
