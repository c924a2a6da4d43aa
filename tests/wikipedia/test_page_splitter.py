import re

from hypothesis import given
from hypothesis import strategies as st

from glotforge.wikipedia.page_splitter import MAX_PAGE_BYTES, PageSplitter


@given(st.lists(st.sampled_from([b"</page>", b"</pa", b"ge>", b"<page>", b"x", b"<"])), st.integers(1, 9))
def test_pages_do_not_depend_on_where_chunks_end(parts, size):
    text, splitter = b"".join(parts), PageSplitter()

    pages = [page for at in range(0, len(text), size) for page in splitter.feed(text[at : at + size])]

    assert pages == re.findall(rb".*?</page>", text)
    assert b"".join(pages) + splitter.rest == text


def test_an_endless_page_takes_bounded_memory_and_stays_over_the_limit():
    splitter = PageSplitter()
    for chunk in [b"<page>", *[b"x" * 2**21] * 12, b"</pa"]:
        assert not list(splitter.feed(chunk))
        assert len(splitter.rest) < MAX_PAGE_BYTES + 100

    huge, following = splitter.feed(b"ge><page>a</page>")

    assert len(huge) > MAX_PAGE_BYTES
    assert following == b"<page>a</page>"
