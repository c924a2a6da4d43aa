"""Builds small MediaWiki dumps whose right answers are known by construction."""

import bz2
import gzip
import random
from xml.sax.saxutils import escape

from glotforge.config.spark import SparkSettings
from glotforge.executors import open_engine
from glotforge.languages import get_language
from glotforge.util.drops import Drops
from glotforge.wikipedia.ingest import read_narratives

HEADER = """<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11">
  <siteinfo>
    <dbname>enwiki</dbname>
    <base>https://en.wikipedia.org/wiki/Main_Page</base>
    <namespaces><namespace key="0" /><namespace key="118">Draft</namespace></namespaces>
  </siteinfo>
"""
FOOTER = "</mediawiki>\n"


def plot(number):
    return f"A keeper lights lamp number {number}. The ship turns back."


def film_text(paragraph):
    return f"{{{{Infobox film}}}}\nA film.\n\n== Plot ==\n{paragraph}\n\n== Cast ==\n* Someone"


def revision(text, revision_id, timestamp="2024-01-01T00:00:00Z"):
    return (
        f"<revision><id>{revision_id}</id><timestamp>{timestamp}</timestamp>"
        f"<contributor><id>7</id></contributor><text>{escape(text)}</text></revision>"
    )


def page(page_id, title, text, *, fields="<ns>0</ns>", more_revisions=""):
    return (
        f"  <page>\n    <title>{escape(title)}</title>{fields}<id>{page_id}</id>\n"
        f"    {revision(text, 1000 + page_id)}{more_revisions}\n  </page>\n"
    )


def film(page_id):
    return page(page_id, f"Film {page_id}", film_text(plot(page_id)))


def filler(page_id, size):
    """An article with no plot, whose text compresses to about half."""
    return page(page_id, f"Noise {page_id}", random.Random(page_id).randbytes(size // 2).hex())


def xml(*pages, header=HEADER):
    return (header + "".join(pages) + FOOTER).encode()


def mixed_pages(count, filler_bytes):
    """Pages 1 to `count`: films at the even ids and filler at the odd ones."""
    return [filler(n, filler_bytes) if n % 2 else film(n) for n in range(1, count + 1)]


def pack(content, form):
    """Level 1 gives bzip2 blocks of 100 kB, so that small dumps have many."""
    if form == "multistream":
        return b"".join(bz2.compress(content[at : at + 70_001], 1) for at in range(0, len(content), 70_001))
    if form == "bzip2":
        return bz2.compress(content, 1)
    return gzip.compress(content, 1) if form == "gzip" else content


def ingest(files, engine=None, code="en", **options):
    """Rows and drops, read in this process unless an engine is given."""
    drops = Drops()
    engine = engine or open_engine("local", SparkSettings(workers=1))
    return list(read_narratives(files, get_language(code), engine, drops, **options)), drops
