"""Which paragraph of a page is its story. All pages are invented."""

from functools import cache

import pytest

from glotforge.languages import get_language
from glotforge.wikipedia.plots import PlotFinder, Rejection

# A paragraph about the work, one that narrates although it names the work, and a heading of background.
PARAGRAPHS = {
    "de": ("Der Roman ist in zwölf Kapitel gegliedert.", "Der Film beginnt in Kiel. Ida flieht.", "Figuren"),
    "en": ("The novel is divided into ten chapters.", "The film opens in Hull. Ida flees.", "Setting"),
    "es": ("La novela se divide en diez capítulos.", "La película comienza en Vigo. Ida huye.", "Personajes"),
    "fa": ("این فیلم اقتباسی از یک رمان است.", "فیلم در تهران آغاز می‌شود. آیدا می‌گریزد.", "شخصیت‌ها"),
    "fr": ("Le roman est divisé en dix chapitres.", "Le film commence à Brest. Ida s'enfuit.", "Univers"),
    "it": ("Il romanzo è diviso in dieci capitoli.", "Il film inizia a Bari. Ida fugge.", "Ambientazione"),
    "ja": ("本作は三部構成で、前作の続編である。", "映画は神戸で始まる。愛子は逃げる。", "世界観"),
    "pt": ("O livro é dividido em dez capítulos.", "O filme começa em Faro. Ida foge.", "Personagens"),
    "ru": (
        "Сюжет игры разделён на пять кампаний.",
        "Действие фильма происходит в Омске. Ида бежит.",
        "Сеттинг",
    ),
    "sv": ("Romanen är indelad i tio kapitel.", "Filmen börjar i Lund. Ida flyr.", "Rollfigurer"),
    "tr": ("Film, bir romandan uyarlanmıştır.", "Film Rize'de başlar. Ayda kaçar.", "Karakterler"),
    "uk": ("Роман складається з десяти розділів.", "Фільм починається в Сумах. Іда тікає.", "Персонажі"),
    "zh": ("本片改编自同名小说，是前作的续集。", "影片讲述小艾的逃亡。她来到上海。", "世界觀"),
}
STORY = "Ida trouve une clé."


@cache
def finder(code):
    return PlotFinder(get_language(code))


def find(code, section):
    return finder(code).find("T", f"== {get_language(code).wikipedia.headings[0]} ==\n{section}")


def box(name, field="a"):
    return f"{{{{{name}\n| {field} = b\n| c = d\n}}}}\n"


@pytest.mark.parametrize("code", PARAGRAPHS)
def test_commentary_gives_way_to_the_story_after_it(code):
    commentary, story, _ = PARAGRAPHS[code]

    assert find(code, story).text == story
    assert find(code, f"{commentary}\n\n{story}").text == story
    assert find(code, f"{commentary}\n=== 1 ===\n{story}").text == story
    assert find(code, commentary) == Rejection("not_a_story", commentary)


@pytest.mark.parametrize("code", PARAGRAPHS)
def test_subsections_of_background_are_passed_over(code):
    _, story, heading = PARAGRAPHS[code]
    background = f"=== {heading} ===\nAbc.\n==== X ====\nDef.\n"

    assert find(code, f"{background}=== 1 ===\n{story}").text == story
    assert find(code, background) == Rejection("only_background", "Abc.")


def test_a_subsection_named_as_the_story_ends_the_background():
    section = "=== Сеттинг ===\nА.\n=== Остров Соли ===\nБ.\n=== История ===\nИда бежит."

    assert find("ru", section).text == "Ида бежит."


def test_a_story_about_writers_is_a_story():
    story = "Ida moves to Hull and takes a room above a shop. There an author asks her to type his novel."

    assert find("en", story).text == story


def test_plots_that_users_bring_are_not_judged():
    commentary, story, _ = PARAGRAPHS["en"]

    assert finder("en").from_plain_text(f"{commentary}\n{story}").text == commentary


@pytest.mark.parametrize(
    ("code", "page", "rule"),
    [
        ("fr", box("Infobox Jeu vidéo") + "== Histoire ==", "infobox_weak_heading"),
        ("it", box("Videogioco") + "== Storia ==", "infobox_weak_heading"),
        ("fr", box("Infobox Livre") + "== Résumé des chapitres ==", "infobox_weak_heading"),
        ("fr", box("Infobox Épisode des Simpson") + "== Contenu ==\n=== Synopsis ===", "infobox"),
        ("fr", "[[Catégorie:Œuvre littéraire médiévale]]\n== L'œuvre ==\n=== Résumé ===", "category"),
        ("de", "[[Kategorie:Roman, Epik]]\n== Inhalt ==", "category"),
        ("ru", box("Карточка аниманга/Заголовок") + "== Сюжет ==", "infobox"),
        ("ru", box("Остров Соли", "Режиссёр") + "== Сюжет ==", "infobox_fields"),
    ],
)
def test_signs_of_a_work(code, page, rule):
    plot = finder(code).find("T", page := f"{page}\n{STORY}")

    assert (plot.text, plot.rule) == (STORY, rule)
    assert finder(code).may_hold_plot(page.encode())


@pytest.mark.parametrize("infobox", ["Infobox Commune de France", "Infobox Cinéma (film)"])
def test_history_is_no_plot_elsewhere_and_costs_no_parsing(infobox):
    page = f"{box(infobox)}== Histoire ==\n{STORY}"

    assert finder("fr").find("T", page) == Rejection("no_plot_heading")
    assert not finder("fr").may_hold_plot(page.encode())


def test_an_album_is_no_comic():
    page = f"{box('Infobox Musique (œuvre)')}== Synopsis ==\n{STORY}\n[[Catégorie:Album de Ida]]"

    assert finder("fr").find("T", page) == Rejection("not_a_work")


@pytest.mark.parametrize(
    ("code", "wikitext", "text"),
    [
        ("fr", "Il lit {{Guillemets|Sel}}, {{NaU|60|pages}}, {{etc}}", "Il lit « Sel », 60 pages, etc."),
        ("ru", "{{nl|Ида|Сато}} бежит{{ref+|Сноска.|К}}{{-1|<ref>x</ref>}}.", "Ида Сато бежит."),
        ("ru", "Её ждёт {{не переведено|есть=:en:Tom|надо=Том}}.", "Её ждёт Том."),
        ("ru", "Она едет в {{нп4|Соль (город)|Соль|en|Salt}}.", "Она едет в Соль."),
        ("de", 'Er heißt {{"-en|Salt}}.', "Er heißt „Salt“."),
    ],
)
def test_common_templates_leave_no_hole(code, wikitext, text):
    plot = find(code, wikitext)

    assert (plot.text, plot.dropped_templates) == (text, ())
