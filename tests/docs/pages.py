"""Reads the code blocks of the README and the docs."""

import re
import shlex
import textwrap
from dataclasses import dataclass
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
PAGES = {
    path.relative_to(CHECKOUT).as_posix(): path.read_text(encoding="utf-8")
    for pattern in ("README.md", "CHANGELOG.md", "benchmarks/README.md", "docs/**/*.md")
    for path in sorted(CHECKOUT.glob(pattern))
}

_BLOCK = re.compile(r"^( *)```(\w*)[^\n]*\n(.*?)^\1```", re.MULTILINE | re.DOTALL)
_COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)", re.MULTILINE)
_NEEDS = re.compile(r"(?:^|\s)# needs\b")


@dataclass(frozen=True)
class Example:
    """One command of a `console` block, or a whole block of another kind."""

    kind: str
    text: str
    line: int

    @property
    def needs_more(self):
        """A comment such as `# needs a GPU` says that a test can check this example, but not run it."""
        return bool(_NEEDS.search(self.text) if self.kind == "console" else _NEEDS.match(self.text))

    @property
    def words(self):
        return shlex.split(self.text, comments=True)


def examples_in(markdown):
    examples = []
    for block in _BLOCK.finditer(markdown):
        kind, text = block[2], textwrap.dedent(block[3])
        line = markdown.count("\n", 0, block.start(3)) + 1
        if kind != "console":
            examples.append(Example(kind, text, line))
            continue
        for command in _COMMAND.finditer(text):
            start = line + text.count("\n", 0, command.start())
            examples.append(Example(kind, command[1].replace("\\\n", " "), start))
    return examples


def faults_of(name, examples, action):
    """All of a page's faults at once, each with its line."""
    faults = []
    for example in examples:
        try:
            action(example)
        except Exception as error:
            faults.append(f"{name}:{example.line}: {example.text[:80]!r}: {type(error).__name__}: {error}")
    return "\n".join(faults)


EXAMPLES = {name: examples_in(markdown) for name, markdown in PAGES.items()}
