import pytest

from tests.docs.pages import EXAMPLES, faults_of
from tests.e2e.docs.reader import Reader, can_run


@pytest.mark.parametrize("name", [name for name, examples in EXAMPLES.items() if any(map(can_run, examples))])
def test_examples_run(name, built_workspace, tmp_path, monkeypatch):
    reader = Reader(tmp_path, built_workspace.root, monkeypatch)

    if faults := faults_of(name, filter(can_run, EXAMPLES[name]), reader.run):
        pytest.fail(faults, pytrace=False)
