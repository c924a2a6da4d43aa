"""The page in a real browser."""

import shutil
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"]
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        installed = filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"]))
        path = next(installed, playwright.chromium.executable_path)
        if not Path(path).is_file():
            pytest.skip("no Chromium was found: install it, or run `playwright install chromium`")
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def tabs(browser):
    errors = []
    with browser.new_context(viewport={"width": 900, "height": 900}, has_touch=True) as context:
        context.on("weberror", errors.append)
        yield context
    assert not errors


def signed_in(tabs, address, name):
    page = tabs.new_page()
    page.goto(address)
    expect(page.get_by_label("Your name")).to_be_focused()
    page.keyboard.type(f"{name}\n")
    expect(page.locator(".card").first).to_be_focused()
    return page


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def texts(page):
    return page.locator(".card .text").all_text_contents()


def saved(store, rater):
    ratings = [
        (one["rank"], row["text"], one["rating"])
        for row in store.rows()
        for one in row["judgements"]
        if one["rater"] == rater
    ]
    return [(text, rating) for _, text, rating in sorted(ratings)]


def test_one_rater_uses_the_keyboard_while_another_uses_the_mouse(tabs, serving, store):
    with serving() as address:
        ann, bo = signed_in(tabs, address, "Ann"), signed_in(tabs, address, "Bo")

        first, second, third = texts(ann)
        press(ann, "3 + Shift+ArrowDown ArrowUp 3 - Control+Enter")
        expect(ann.get_by_role("alert")).to_contain_text("1 to go")
        press(ann, "6 + Tab Shift+Tab")  # The focus went to the unrated one. There is no 6+.

        order, cards = texts(bo), bo.locator(".card")
        cards.first.locator(".text").drag_to(cards.last)
        assert texts(bo) == [*order[1:], order[0]]
        for card, level in zip(cards.all(), "412", strict=True):
            card.get_by_role("button", name=level, exact=True).click()
        cards.first.get_by_role("button", name="Plus").click()
        bo.get_by_role("button", name="Order by rating").click()
        bo.get_by_role("button", name="Submit and continue").click()
        press(ann, "Control+Enter")

        for page in (ann, bo):
            expect(page.get_by_role("status").last).to_have_text("Batch 1 is saved.")
        assert saved(store, "ann") == [(second, 2.7), (first, 3.3), (third, 6)]
        assert saved(store, "bo") == [(order[2], 1), (order[0], 2), (order[1], 4.3)]

        press(ann, "1 ArrowDown 5 Control+Enter")
        expect(ann.get_by_text("You have rated every batch")).to_be_focused()
        expect(ann.locator("#agreement")).to_contain_text("on 3 sentences")
        press(ann, "Shift+Tab Shift+Tab Shift+Tab 1 Enter")
        expect(ann.locator(".rating")).to_have_text(["3−", "3+", "6"])


def test_text_stays_text_and_arabic_runs_from_the_right_on_a_phone(tabs, serving):
    with serving() as address:
        page = signed_in(tabs, address, "<i>Ann</i>")
        page.set_viewport_size({"width": 340, "height": 1000})
        cat = page.locator(".card", has_text="The cat")
        expect(cat.locator(".context")).to_be_hidden()
        cat.press("c")
        expect(cat.locator(".context")).to_be_visible()
        expect(cat.locator(".context")).to_have_text("It is <b>noon</b>. The cat sleeps. Nobody stirs.")
        expect(page.get_by_text("<img src=x onerror=")).to_be_visible()
        assert page.locator("img, b, i").count() == 0

        arabic = page.locator(".text[lang=ar]")
        gap_to_the_right = """element => {
            const firstWord = new Range();
            firstWord.setStart(element.firstChild, 0);
            firstWord.setEnd(element.firstChild, 4);
            return element.getBoundingClientRect().right - firstWord.getBoundingClientRect().right;
        }"""
        assert arabic.evaluate(gap_to_the_right) == pytest.approx(0, abs=1)
        assert page.evaluate("document.documentElement.scrollWidth") == 340

        order, finger = texts(page), tabs.new_cdp_session(page)
        start, end = (page.locator(".handle").nth(index).bounding_box() for index in (2, 0))
        for kind, box in [("touchStart", start), ("touchMove", end), ("touchEnd", None)]:
            points = [{"x": box["x"] + 10, "y": box["y"] + 10}] if box else []
            finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        expect(page.locator(".card .text")).to_have_text([order[2], *order[:2]])


def test_unsent_work_survives_a_reload_and_a_restart(tabs, serving, store):
    with serving() as address:
        page = signed_in(tabs, address, "Ann")
        press(page, "1 ArrowDown 2 ArrowDown 3")
        page.reload()
        expect(page.locator(".rating")).to_have_text(["1", "2", "3"])
    press(page, "Control+Enter")
    expect(page.get_by_role("alert")).to_contain_text("does not answer")
    with serving(urlsplit(address).port) as new_address:
        press(page, "Control+Enter")
        expect(page.get_by_role("alert")).to_contain_text("token changes at each start")
        page.reload()
        page.goto(new_address)
        expect(page.locator(".rating")).to_have_text(["1", "2", "3"])
        press(page, "Control+Enter")
        expect(page.locator("#status")).to_have_text("Batch 1 is saved.")
    assert [rating for _, rating in saved(store, "ann")] == [1, 2, 3]


class OtherSite(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()

    def log_message(self, *_):
        pass


def test_another_site_can_neither_read_the_page_nor_post(tabs, serving, store):
    attempt = """async ([address, body]) => {
        const text = await fetch(address).then((answer) => answer.text(), () => null);
        const post = { method: "POST", mode: "no-cors", body: JSON.stringify(body) };
        await fetch(new URL("/api/submit", address), post).catch(() => {});
        return text;
    }"""
    with serving() as address, ThreadingHTTPServer(("127.0.0.1", 0), OtherSite) as site:
        threading.Thread(target=site.serve_forever, args=(0.01,), daemon=True).start()
        page = signed_in(tabs, address, "Ann")
        ratings = page.locator(".card").evaluate_all("cards => cards.map((card) => [card.dataset.id, '1'])")
        page.goto(f"http://127.0.0.1:{site.server_port}/")
        assert page.evaluate(attempt, [address, {"rater": "Ann", "number": 1, "ratings": ratings}]) is None
        page.close()
        site.shutdown()
    assert not store.judgements()
