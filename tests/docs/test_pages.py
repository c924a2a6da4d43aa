import re

import pytest

from tests.docs.inspection import inspect
from tests.docs.pages import CHECKOUT, EXAMPLES, PAGES, Example, examples_in, faults_of


@pytest.mark.parametrize("name", [name for name, examples in EXAMPLES.items() if examples])
def test_examples_name_what_exists(name):
    if faults := faults_of(name, EXAMPLES[name], inspect):
        pytest.fail(faults, pytrace=False)


@pytest.mark.parametrize("name", PAGES)
def test_links_lead_to_a_file_and_a_heading(name):
    def anchors(path):
        headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
        return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}

    page = CHECKOUT / name
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", PAGES[name], flags=re.DOTALL)
    broken = []
    for file, anchor in re.findall(r"\]\((?!\w+:)([^)#\s]*)#?([^)\s]*)\)", prose):
        target = page.parent / file if file else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(f"{file}#{anchor}")
    assert broken == []


def test_pages_that_the_code_names_exist():
    files = [path for folder in ("glotforge", "pipelines") for path in (CHECKOUT / folder).rglob("*")]
    source = "".join(path.read_text(encoding="utf-8") for path in files if path.suffix in (".py", ".toml"))

    named = set(re.findall(r"(?<![\w/])docs/[\w/-]+\.md", source))

    assert named
    assert named - set(PAGES) == set()


def test_commands_are_told_from_their_output():
    page = "Text\n```console\n$ a \\\n  b  # needs time\nout\n$ c 'd e'\n```\n"

    found = [(example.words, example.line, example.needs_more) for example in examples_in(page)]

    assert found == [(["a", "b"], 3, True), (["c", "d e"], 6, False)]


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("console", "glotforge run --forse"),
        ("console", "glotforge run --select storys"),
        ("console", "glotforge score ner gold.conll"),
        ("console", "make everything"),
        ("console", "python benchmarks/absent.py"),
        ("console", "python benchmarks/ingest.py --absent"),
        ("console", "pip install '.[absent]'"),
        ("console", "curl example.org"),
        ("python", "glotforge.absent()"),
        ("toml", "[stories]\nabsent = 1"),
        ("toml", "[wikipedia]\nabsent = 1"),
    ],
)
def test_a_wrong_example_is_caught(kind, text):
    assert faults_of("page", [Example(kind, text, 1)], inspect)
