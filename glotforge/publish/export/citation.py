"""What to cite, for a data card and in the Citation File Format."""

import tomllib
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Any

import yaml

from glotforge.download.catalogue import DATASETS, dataset_with
from glotforge.lake.released import ReleasedLake
from glotforge.publish.portable import portable_fingerprint
from glotforge.workspace.provenance import RATED, SAMPLE, Source

CITATION_FILE = "CITATION.cff"
_PAPERS = tomllib.loads(Path(__file__).with_name("papers.toml").read_text(encoding="utf-8"))["papers"]
Reference = dict[str, Any]


def datasets_read(lake: ReleasedLake) -> set[str]:
    """The sample's files have the data sets' names, so only their checksums tell them apart there."""
    is_sample, names = lake.release.settings.get("data", {}).get("model_written"), set()
    for partition in lake.release.partitions:
        for key, checksum in portable_fingerprint(lake, partition.id).items():
            name = dataset_with(key.removeprefix("file ")) if checksum != "missing" else None
            if name and (not is_sample or any(file.sha256 == checksum for file in DATASETS[name].files)):
                names.add(name)
    return names


def references(
    datasets: Collection[str], tables: Collection[str], sources: Iterable[Source] = ()
) -> list[Reference]:
    """The papers that apply, then the data sets and the sources that none of them covers."""
    found, uncovered = [], sorted(datasets)
    for paper in _PAPERS:
        covered = [name for name in datasets if name.startswith(tuple(paper.get("datasets", ())))]
        if covered or {*paper.get("tables", ())} & {*tables} or not {"datasets", "tables"} & paper.keys():
            found.append(_paper(paper))
            uncovered = [name for name in uncovered if name not in covered]
    by_credit = {DATASETS[name].credit: DATASETS[name] for name in reversed(uncovered)}
    for credit, one in sorted(by_credit.items()):
        address = {"repository": f"https://github.com/{one.repository}"} if one.host == "github" else {}
        found.append(_data(one.description, credit) | address)
    known = " ".join(f"{DATASETS[name].description} {DATASETS[name].credit}" for name in datasets)
    known += f" {SAMPLE.name} {RATED.name}"
    others = {source.name: source.credit for source in sources if source.credit and source.name not in known}
    return found + [_data(name, credit) for name, credit in sorted(others.items())]


def citation_file(cited: list[Reference], **about: str) -> str:
    """`about` has the format's keys, such as `title` and `version`."""
    record = {
        "cff-version": "1.2.0",
        "message": "Cite this with its version, and the references for the parts that you use.",
        **about,
        "authors": [{"name": "The glotforge authors"}],
        "references": cited,
    }
    return yaml.safe_dump(record, allow_unicode=True, sort_keys=False, width=120)


def as_line(reference: Reference) -> str:
    """A reference as a sentence."""
    people = (
        one.get("name") or f"{one['given-names']} {one['family-names']}" for one in reference["authors"]
    )
    parts = [
        ", ".join(people),
        reference["title"],
        *map(reference.get, ("collection-title", "repository", "scope")),
    ]
    return ". ".join(filter(None, parts))


def _paper(paper: dict[str, Any]) -> Reference:
    names = (name.partition(", ") for name in paper["authors"])
    return {
        "type": "conference-paper",
        "title": paper["title"],
        "authors": [{"family-names": a, "given-names": b} if b else {"name": a} for a, _, b in names],
        "collection-title": paper["venue"],
        "year": paper["year"],
        "scope": paper["reason"],
    }


def _data(title: str, credit: str) -> Reference:
    return {"type": "data", "title": title, "authors": [{"name": credit}]}
