"""Cuts a quotation into its sentences. Given several at once, a translator often leaves one out."""

from glotforge.text.segmentation.enclosures import find_enclosures
from glotforge.text.segmentation.splitter import Splitter, cut_at


def inner_sentences(text: str, splitter: Splitter, has_spaces: bool) -> list[str]:
    """The text, cut between the sentences inside its quotation marks and round brackets."""
    cuts = set()
    for enclosure in find_enclosures(text, has_spaces):
        # Square brackets mark spans, whose two markers must stay together.
        if enclosure.is_quotation or text[enclosure.opening] == "(":
            at = enclosure.opening + 1
            for sentence in splitter.split([text[at : enclosure.closing]])[0][:-1]:
                at = text.index(sentence, at) + len(sentence)
                cuts.add(at)
    return cut_at(text, sorted(cuts)) if cuts else [text]
