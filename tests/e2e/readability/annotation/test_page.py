"""The pages in a real browser."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.support.annotation import connected, submit

PHONE = {"width": 340, "height": 600}
expect.set_options(timeout=30_000)


@pytest.fixture
def tabs(browser):
    errors = []
    with browser.new_context(viewport={"width": 900, "height": 900}, has_touch=True) as context:
        context.on("weberror", errors.append)
        yield context
    assert not errors


def signed_in(tabs, address, name, is_new=True):
    page = tabs.new_page()
    page.goto(address)
    expect(page.get_by_label("Your name")).to_be_focused()
    page.keyboard.type(f"{name}\n")
    if is_new:
        expect(page.get_by_role("heading", name="the CEFR scale")).to_be_focused()
        press(page, "Tab Enter")
    expect(page.locator(".card").first).to_be_focused()
    return page


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


@contextmanager
def submissions_held(page):
    # Playwright's routes can miss a request that is sent just after they are set.
    page.evaluate("""() => {
        const send = fetch, held = new Promise((resolve) => (window.release = resolve));
        window.fetch = async (path, options) => (path === "/api/submit" && (await held), send(path, options));
    }""")
    yield
    page.evaluate("release()")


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
    with serving() as (address, _):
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
    with serving() as (address, _):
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

        page.locator(".handle").first.hover()  # Waits until the page takes taps.
        order, finger = texts(page), tabs.new_cdp_session(page)
        start, end = (page.locator(".handle").nth(index).bounding_box() for index in (2, 0))
        for kind, box in [("touchStart", start), ("touchMove", end), ("touchEnd", None)]:
            points = [{"x": box["x"] + 10, "y": box["y"] + 10}] if box else []
            finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        expect(page.locator(".card .text")).to_have_text([order[2], *order[:2]])


def test_unsent_work_survives_a_reload_and_a_restart(tabs, serving, store):
    with serving() as (address, _):
        page = signed_in(tabs, address, "Ann")
        press(page, "1 ArrowDown 2 ArrowDown 3")
        page.reload()
        expect(page.locator(".rating")).to_have_text(["1", "2", "3"])
    press(page, "Control+Enter")
    expect(page.get_by_role("alert")).to_contain_text("does not answer")
    with serving(urlsplit(address).port) as (new_address, _):
        press(page, "Control+Enter")
        expect(page.get_by_role("alert")).to_contain_text("token changes at each start")
        page.reload()
        page.goto(new_address)
        expect(page.locator(".rating")).to_have_text(["1", "2", "3"])
        press(page, "Control+Enter")
        expect(page.locator("#status")).to_have_text("Batch 1 is saved.")
    assert [rating for _, rating in saved(store, "ann")] == [1, 2, 3]


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_an_unsent_correction_never_looks_saved(tabs, serving, store):
    with serving() as (address, _), connected(address) as client:
        submit(client, "Ann", ["1", "2", "3"])
        page = signed_in(tabs, address, "Ann", is_new=False)
        button(page, "Previous").click()
        expect(page.locator("#state")).to_have_text("Batch 1: saved")
        press(page, "2 -")
        expect(page.locator("#state")).to_have_text("Batch 1: unsent changes")
        expect(page.locator(".was")).to_have_text(["Saved as 1, in place 1", "", ""])

        page.get_by_role("spinbutton").fill("2")
        press(page, "Enter")
        expect(page.locator(".card")).to_have_count(2)
        press(page, "4 ArrowDown 5 Control+Enter")
        expect(button(page, "batch 1")).to_be_focused()
        expect(page.get_by_text("You have rated every batch")).to_be_hidden()

        page.reload()
        expect(page.locator("#state")).to_have_text("Batch 1: unsent changes")
        expect(page.locator(".rating")).to_have_text(["2−", "2", "3"])
        button(page, "Discard").click()
        expect(page.locator(".rating")).to_have_text(["1", "2", "3"])
        expect(page.locator("#state")).to_have_text("Batch 1: saved")
        press(page, "1 + Control+Enter")
        expect(page.get_by_text("You have rated every batch")).to_be_visible()
    assert sorted(rating for _, rating in saved(store, "ann")) == [1.3, 2, 3, 4, 5]


def test_an_old_draft_neither_hides_nor_replaces_a_newer_save(tabs, serving, store):
    with serving() as (address, _), connected(address) as client:
        old, new = signed_in(tabs, address, "Ann"), signed_in(tabs, address, "ann")
        press(old, "1 ArrowDown 1 ArrowDown 1")
        press(new, "4 ArrowDown 5 ArrowDown 6 Control+Enter")
        expect(old.locator(".rating")).to_have_text(["4", "5", "6"])
        old.reload()
        expect(old.get_by_text("was changed elsewhere")).to_be_visible()
        expect(old.locator(".rating")).to_have_text(["4", "5", "6"])
        button(old, "Show my unsent changes").click()
        expect(old.locator(".rating")).to_have_text(["1", "1", "1"])

        # Another device saves just before this tab's submission arrives.
        with submissions_held(old):
            press(old, "Control+Enter")
            expect(old.locator("#status")).to_have_text("Saving…")
            submit(client, "Ann", ["3"] * 3)
        expect(old.locator(".rating")).to_have_text(["3", "3", "3"])
        expect(old.get_by_role("alert")).to_contain_text("Not saved")
        assert [rating for _, rating in saved(store, "ann")] == [3, 3, 3]

        button(old, "Show my unsent changes").click()
        button(old, "Submit and continue").click()
        expect(old.locator("#status")).to_have_text("Batch 1 is saved.")
    assert [rating for _, rating in saved(store, "ann")] == [1, 1, 1]


def test_a_change_made_while_a_submission_is_under_way_is_kept(tabs, serving, store):
    with serving() as (address, _):
        page = signed_in(tabs, address, "Ann")
        with submissions_held(page):
            press(page, "1 ArrowDown 2 ArrowDown 3 Control+Enter")
            expect(page.locator("#status")).to_have_text("Saving…")
            press(page, "6")
        expect(page.get_by_role("alert")).to_contain_text("not the change that you made meanwhile")
        expect(page.locator(".rating")).to_have_text(["1", "2", "6"])
        expect(page.locator(".was").last).to_have_text("Saved as 3, in place 3")
        assert [rating for _, rating in saved(store, "ann")] == [1, 2, 3]
        press(page, "Control+Enter")
        expect(page.locator("#status")).to_have_text("Batch 1 is saved.")
    assert [rating for _, rating in saved(store, "ann")] == [1, 2, 6]


@pytest.mark.parametrize("device", ["finger", "mouse"])
def test_a_double_tap_on_submit_rates_nothing_in_the_next_batch(tabs, serving, device):
    with serving() as (address, _):
        tabs.clock.install()
        page = signed_in(tabs, address, "Ann")
        page.set_viewport_size(PHONE)
        press(page, "1 ArrowDown 2 ArrowDown 3")
        button(page, "Submit and continue").hover()
        page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 10)
        button(page, "Submit and continue").click()
        expect(page.locator("#status")).to_have_text("Batch 1 is saved.")

        page.clock.run_for(400)
        box = button(page, "4").first.bounding_box()  # Wherever Submit was, a level may be now.
        tap = page.touchscreen.tap if device == "finger" else page.mouse.click
        tap(box["x"] + 5, box["y"] + 5)
        press(page, "Control+Enter")
        expect(page.locator(".rating")).to_have_text(["?", "?"])
        expect(page.locator("#status")).to_have_text("Batch 1 is saved.")

        page.clock.run_for(400)
        tap(box["x"] + 5, box["y"] + 5)
        expect(page.locator(".rating")).to_have_text(["4", "?"])


def test_on_a_phone_a_new_rater_sees_the_scale_first_and_every_message(tabs, serving):
    with serving() as (address, _):
        page = tabs.new_page()
        page.set_viewport_size(PHONE)
        page.goto(address)
        page.get_by_label("Your name").fill(" ")
        press(page, "Enter")
        expect(page.get_by_text("printable characters")).to_be_in_viewport(ratio=1)
        page.get_by_label("Your name").fill("ليلى")
        press(page, "Enter")
        expect(page.get_by_text("1 (A1)")).to_be_in_viewport()
        expect(page.get_by_text("6 (C2)")).to_be_visible()
        assert page.locator(".card").count() == 0
        button(page, "Start rating").tap()

        button(page, "Submit and continue").tap()
        expect(page.get_by_text("3 to go")).to_be_in_viewport(ratio=1)
        press(page, "+")
        expect(page.get_by_text("Choose a level from 1 to 6 first")).to_be_in_viewport(ratio=1)
        for level in button(page, "2").all():
            level.tap()
        button(page, "Submit and continue").tap()
        expect(page.get_by_text("Batch 1 is saved.")).to_be_in_viewport(ratio=1)
        signed_in(tabs, address, "ليلى", is_new=False)
        press(page, "1 ArrowDown 2")
    press(page, "Control+Enter")
    expect(page.get_by_text("does not answer")).to_be_in_viewport(ratio=1)


def test_the_organiser_withdraws_by_mouse_merges_by_keyboard_and_undoes_both(tabs, serving, store):
    with serving() as (address, own), connected(address) as client:
        page = tabs.new_page()
        page.set_viewport_size(PHONE)
        submit(client, "Ann", ["1", "2", "3"])
        submit(client, "Anne", ["4", "5"], 2)
        submit(client, "ليلى", ["1", "4", "3+"])
        submit(client, "<i>Trial</i>", ["6", "2", "3"])
        trial = signed_in(tabs, address, "<i>Trial</i>", is_new=False)
        page.goto(own)
        raters, disputed = page.locator("#raters li"), page.locator("#disputed .text")
        expect(raters).to_contain_text(["<i>trial</i>", "ann", "anne", "ليلى"])
        expect(disputed).to_contain_text(["<img src=x", "NASA", "The cat"])
        expect(disputed.nth(1)).to_have_css("direction", "rtl")
        assert page.locator("img, b, i").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]

        button(page, "Withdraw <i>trial</i>").dblclick()
        expect(disputed).to_contain_text(["NASA", "The cat"])
        expect(page.get_by_role("status")).to_be_in_viewport(ratio=1)
        expect(trial.get_by_text("has withdrawn this name")).to_be_visible()
        expect(trial.locator("#state")).to_contain_text("you are withdrawn")
        # English pairs (1, 1) and (3, 3.3): observed disagreement 0.045; expected 2 × 4.6675 / 3.
        expect(page.locator("#languages tr").last.locator("td")).to_have_text(["en", "4 of 4", "2", "0.99"])

        page.locator("#spelling").focus()
        press(page, "ArrowDown ArrowDown Tab ArrowDown Tab Enter")
        expect(raters).to_have_count(3)
        expect(raters.nth(1)).to_contain_text("2 of 2")
        assert len(saved(store, "ann")) == 5 and not saved(store, "<i>trial</i>")

        button(page, "Separate anne").press("Enter")
        expect(button(page, "Withdraw anne")).to_be_focused()
        button(page, "Restore <i>trial</i>").tap()
        expect(page.locator("#decisions li")).to_have_count(4)
    assert [len(saved(store, name)) for name in ("ann", "anne", "<i>trial</i>")] == [3, 2, 3]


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
    with serving() as (address, _), ThreadingHTTPServer(("127.0.0.1", 0), OtherSite) as site:
        threading.Thread(target=site.serve_forever, args=(0.01,), daemon=True).start()
        page = signed_in(tabs, address, "Ann")
        ratings = page.locator(".card").evaluate_all("cards => cards.map((card) => [card.dataset.id, '1'])")
        page.goto(f"http://127.0.0.1:{site.server_port}/")
        assert page.evaluate(attempt, [address, {"rater": "Ann", "number": 1, "ratings": ratings}]) is None
        page.close()
        site.shutdown()
    assert not store.judgements()
