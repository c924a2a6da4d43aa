"""Real processes that write to one folder at once."""

import hashlib
import subprocess

from glotforge.catalogue import open_workspace
from glotforge.formats.output import taking_turns
from glotforge.workspace.creation import create_workspace
from tests.support.stored import stored_workspace
from tests.support.workspaces import COMMAND, configure


def at_once(folder, *commands):
    """Holds them all back until each is ready to write. Returns their exit statuses and messages."""
    with taking_turns(folder):
        running = [subprocess.Popen([COMMAND, *line], stderr=subprocess.PIPE, text=True) for line in commands]
        for process in running:
            assert any("Waiting for another command" in line for line in process.stderr)
    messages = [process.communicate()[1] for process in running]
    return [process.returncode for process in running], "".join(messages)


def test_three_languages_added_at_once_are_all_added(tmp_path):
    create_workspace(tmp_path, "sample")
    codes = ["it", "sv", "uk"]
    configure(tmp_path, {"wikis": ["en"], "targets": codes})  # Targets already, so no translator is asked.

    statuses, _ = at_once(tmp_path, *(["add-language", code, "-w", tmp_path] for code in codes))

    assert (statuses, sorted(open_workspace(tmp_path).settings.wikis)) == ([0, 0, 0], ["en", *codes])


def test_of_two_inits_one_is_refused_and_leaves_no_trace(tmp_path):
    statuses, messages = at_once(tmp_path, *(["init", tmp_path, "--profile", p] for p in ("sample", "cpu")))

    assert sorted(statuses) == [0, 1] and "is a workspace already" in messages
    is_sample = statuses[0] == 0
    assert open_workspace(tmp_path).settings.data.model_written == (tmp_path / "data").exists() == is_sample


def test_two_exports_into_one_folder_leave_one_of_them_whole(tmp_path):
    def contents(folder):
        files = filter(lambda path: path.is_file(), folder.rglob("*"))
        return {path.relative_to(folder): hashlib.sha256(path.read_bytes()).digest() for path in files}

    roots = [stored_workspace(tmp_path / name).root for name in "ab"]
    configure(roots[1], {"wikis": ["en"]})
    alone = [subprocess.Popen([COMMAND, "export", root / "alone", "-w", root]) for root in roots]
    assert [process.wait() for process in alone] == [0, 0]

    statuses, _ = at_once(tmp_path / "out", *(["export", tmp_path / "out", "-w", root] for root in roots))

    first, second = (contents(root / "alone") for root in roots)
    assert statuses == [0, 0] and first != second
    assert contents(tmp_path / "out") in (first, second)
