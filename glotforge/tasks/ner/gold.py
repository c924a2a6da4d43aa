"""Where the labelled sentences are, and how they are read."""

from collections.abc import Iterable
from pathlib import Path

from glotforge.formats.compression import content_suffix
from glotforge.formats.rows import JSON_SUFFIXES
from glotforge.languages import Language
from glotforge.spans import LabelledSentence
from glotforge.spans.sentences import read_sentences
from glotforge.tasks.ner.masakhaner import FOLDERS
from glotforge.text.words import ANY_LANGUAGE
from glotforge.util.progress import notice
from glotforge.workspace.datasets import DataFile, ner_file
from glotforge.workspace.folder import Workspace


def labelled_file(code: str, split: str, workspace: Workspace) -> DataFile:
    """One split in one language: in `ner.folder` if that is set, where nothing is downloaded."""
    public, folder = ner_file(code, split), workspace.settings.ner.folder
    return DataFile("", f"{Path(folder).expanduser().as_posix()}/{code}", public.stem) if folder else public


def gold_file(code: str, workspace: Workspace) -> DataFile:
    """A language's test set: the workspace's own, or else MasakhaNER's if that has one."""
    own = labelled_file(code, "test", workspace)
    if code not in FOLDERS or own.find(workspace):
        return own
    return DataFile("masakhaner2", f"ner/masakhaner2/{FOLDERS[code]}", "test")


def english_file(code: str, workspace: Workspace) -> DataFile:
    """The user's own translation of that test set, if there is one."""
    return DataFile("", gold_file(code, workspace).folder, "english")


def languages_to_tokenise(workspace: Workspace, code: str, files: Iterable[DataFile]) -> list[str]:
    """For a stage's inputs. CoNLL brings its own tokens, and needs no language file."""
    paths = filter(None, (file.find(workspace) for file in files))
    return [code] if any(content_suffix(path) in JSON_SUFFIXES for path in paths) else []


def tokenising_rules(workspace: Workspace, code: str, path: Path) -> Language:
    """What cuts a file's text into tokens, if it has none."""
    return workspace.language(code) if content_suffix(path) in JSON_SUFFIXES else ANY_LANGUAGE


def read_gold(workspace: Workspace, code: str, path: Path) -> list[LabelledSentence]:
    """The sentences of a file in any format, less those that are blank or marked as lacking spans."""
    found = read_sentences(path, tokenising_rules(workspace, code, path))
    whole = [sentence for sentence, problem in found if sentence.tokens and not problem]
    if lost := len(found) - len(whole):
        notice(f"{path}: sentences left out, as they are blank or marked with a problem: {lost:,}.")
    return whole
