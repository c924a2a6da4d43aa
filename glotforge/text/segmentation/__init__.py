"""Sentence splitters behind one interface. Sentences are exact substrings, and only white space is lost."""

from glotforge.languages import SplitterName
from glotforge.text.segmentation.loading import load_splitter, prepare_splitter, splitter_revision
from glotforge.text.segmentation.splitter import Splitter

__all__ = ["Splitter", "SplitterName", "load_splitter", "prepare_splitter", "splitter_revision"]
