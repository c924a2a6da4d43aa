"""The report in a real browser."""

import json
import re

import pytest

from glotforge.report.page import render
from tests.support.results import crowded_summary

PHONE, LAPTOP = {"width": 375, "height": 667}, {"width": 1280, "height": 720}
UNFOLD = "document.querySelectorAll('details').forEach(details => details.open = true)"


@pytest.fixture(scope="module")
def built(built_workspace):
    summary = json.loads((built_workspace.report_folder / "metrics.json").read_text())
    for partition, state in zip(summary["partitions"], ["failed", "missing", "stale"] * 9, strict=False):
        partition.update(state=state, notes=["It broke."])
    return render(summary)


def opened(browser, html, **options):
    page = browser.new_page(**options)
    page.set_content(html)
    return page


@pytest.mark.parametrize("viewport", [PHONE, LAPTOP])
def test_the_first_screen_has_what_ran_what_is_missing_and_every_headline(browser, built, viewport):
    page = opened(browser, built, viewport=viewport)

    headlines, text = page.locator(".headlines").bounding_box(), page.locator("header").inner_text()

    assert headlines["y"] + headlines["height"] <= viewport["height"]
    assert all(
        part in text for part in ("Profile sample", "(failed)", "Never built", "Stale", "20.26", "0.833")
    )
    assert page.locator("details[open]:visible, .listing:visible").count() == 0


def test_no_cell_is_empty_without_a_reason(browser, built):
    page = opened(browser, built)

    cells = page.locator("tr:not(.soft) > td").all_text_contents()

    assert len(cells) > 1000
    assert [text for text in cells if text.strip() in ("", "–", "None")] == []


def test_a_phone_shows_a_name_beside_any_of_its_scores(browser):
    page = opened(browser, render(crowded_summary()), viewport=PHONE)
    page.evaluate(UNFOLD)

    hidden = page.evaluate("""() => [...document.querySelectorAll('.table')].filter(table => {
        table.scrollLeft = table.scrollWidth
        const row = table.querySelector('tbody tr:not(.block)')
        const [name, last] = [row.firstElementChild, row.lastElementChild].map(c => c.getBoundingClientRect())
        const isCovered = last.left < name.right - 1 && last.top < name.bottom - 1
        return name.left < 0 || last.right > innerWidth || isCovered
    }).map(table => table.id)""")

    assert hidden == []
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def luminance(colour):
    """WCAG 2's."""
    channels = [int(part) / 255 for part in re.findall(r"\d+", colour)[:3]]
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
    return sum(weight * c for weight, c in zip((0.2126, 0.7152, 0.0722), linear, strict=True))


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_all_text_can_be_read_in_tables_and_charts_alike(browser, built, scheme):
    page = opened(browser, built, color_scheme=scheme)
    page.evaluate(UNFOLD)

    pairs = page.evaluate("""() => [...new Set([...document.querySelectorAll('body *')]
        .filter(one => one.matches(':not(style, title)') && one.firstChild?.nodeValue?.trim()).map(one => {
            let behind = one
            while (getComputedStyle(behind).backgroundColor === 'rgba(0, 0, 0, 0)') behind = behind.parentNode
            const ink = getComputedStyle(one)[one.closest('svg') ? 'fill' : 'color']
            return ink + '|' + getComputedStyle(behind).backgroundColor
    }))]""")

    assert len(pairs) > 5
    for pair in pairs:
        ink, paper = (luminance(colour) + 0.05 for colour in pair.split("|"))
        assert (ink / paper if scheme == "dark" else paper / ink) >= 4.5, pair
