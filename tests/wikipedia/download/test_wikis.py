import bz2
import json
import shutil
import time
from email.utils import formatdate
from types import SimpleNamespace

import pytest

from glotforge.config.download import DownloadSettings
from glotforge.formats.toml import parse_toml
from glotforge.util.errors import ConfigError, DownloadError
from glotforge.wikipedia.download.sizes import approximate_dump_bytes
from glotforge.wikipedia.download.wikis import fetch_wiki
from glotforge.wikipedia.sources import find_inputs
from tests.support.dumps import film, ingest, mixed_pages, pack, xml
from tests.support.mirror import CONTACT, Fault

DUMP = bz2.compress(xml(*mixed_pages(6, 4_000)))


@pytest.fixture
def dump(mirror):
    """The path of the one dump that the mirror has."""
    return mirror.add_legacy("enwiki", "20240101", [DUMP], page_props={2: "Q2"})[0]


@pytest.fixture
def fetch(mirror, tmp_path):
    return lambda **changes: fetch_wiki("en", mirror.settings(**changes), tmp_path)


def read(files, **options):
    [page_props] = [file.path for file in files if file.kind == "page_props"]
    return ingest([file.path for file in files if file.kind == "dump"], page_props=page_props, **options)


def ranges(mirror, path):
    return [request.headers.get("Range") for request in mirror.gets(path)]


def test_a_dump_arrives_with_its_index_and_page_props(mirror, dump, fetch, tmp_path):
    assert find_inputs(tmp_path, "en", mirror.settings()) == []

    files = fetch()

    assert [(file.kind, file.date) for file in files] == [("dump", "20240101"), ("page_props", "20240101")]
    assert (files[0].path.read_bytes(), files[0].url) == (DUMP, mirror.url + dump)
    assert (tmp_path / "wikipedia/enwiki-20240101-pages-articles-multistream-index.txt.bz2").exists()
    assert find_inputs(tmp_path, "en", mirror.settings()) == files
    assert all(CONTACT in request.headers["User-Agent"] for request in mirror.requests)


def test_only_what_is_missing_or_new_is_fetched(mirror, dump, fetch, tmp_path):
    files = fetch()
    files[1].path.unlink()
    assert find_inputs(tmp_path, "en", mirror.settings()) == []
    assert fetch() == fetch() == files
    assert len(mirror.gets(dump)) == 1

    mirror.add_legacy("enwiki", "20240201", [DUMP])

    assert fetch()[0].date == find_inputs(tmp_path, "en", mirror.settings())[0].date == "20240201"
    assert find_inputs(tmp_path, "en", mirror.settings(date="20240101")) == files
    assert find_inputs(tmp_path, "en", mirror.settings(kind="export")) == []
    assert find_inputs(tmp_path, "en", mirror.settings(page_limit=5)) == []


@pytest.mark.parametrize("kind", ["legacy", "export"])
def test_parts_come_in_page_order_over_two_connections(mirror, dump, fetch, kind):
    add = mirror.add_legacy if kind == "legacy" else mirror.add_export
    for path in add("enwiki", "20240201", [xml(film(n)) for n in range(1, 12)])[:5]:
        mirror.fail(path, Fault(delay_seconds=0.2))

    rows, _ = read(fetch(kind=kind))

    assert [row["page_id"] for row in rows] == list(range(1, 12))
    assert mirror.most_at_once == 2


@pytest.mark.parametrize("kind", ["legacy", "export"])
def test_a_dump_in_progress_is_not_taken(mirror, dump, fetch, caplog, kind):
    mirror.add_export("enwiki", "20240101", [DUMP])
    mirror.add_legacy("enwiki", "20240201", [DUMP], status="in-progress")
    mirror.add_export("enwiki", "20240201", [DUMP], finished=False)

    assert fetch(kind=kind)[0].date == "20240101"
    assert "20240201" in caplog.text
    with pytest.raises(DownloadError, match=r"20240201 .* cannot be taken: .*progress.* one of 20240101"):
        fetch(kind=kind, date="20240201")


def test_a_date_that_is_gone_lists_those_that_exist(mirror, dump, fetch):
    mirror.add_legacy("enwiki", "20240201", [DUMP])

    with pytest.raises(DownloadError, match=r"20190101 .* is not there.* 20240201, 20240101"):
        fetch(date="20190101")


def test_an_unknown_wiki_is_named(fetch):
    with pytest.raises(DownloadError, match="enwiki/ is not there"):
        fetch()


def test_cut_connections_resume_for_as_long_as_bytes_arrive(mirror, dump, fetch):
    mirror.fail(dump, Fault(cut_after=1000), Fault(cut_after=500), Fault(cut_after=500, omit_length=True))

    assert fetch(attempts=2)[0].path.read_bytes() == DUMP
    assert ranges(mirror, dump) == [None, "bytes=1000-", "bytes=1500-", "bytes=2000-"]


def test_a_server_that_ignores_ranges_still_gives_the_right_file(mirror, dump, fetch):
    mirror.fail(dump, Fault(cut_after=1000), Fault(ignore_range=True))

    assert fetch()[0].path.read_bytes() == DUMP
    assert len(mirror.gets(dump)) == 2


def test_a_later_run_resumes_what_an_earlier_one_left(mirror, dump, fetch, tmp_path):
    mirror.fail(dump, Fault(cut_after=1000), Fault(status=500))
    with pytest.raises(DownloadError, match=r"failed 2 times in a row \(HTTP 500"):
        fetch(attempts=2)
    assert [file for file in find_inputs(tmp_path, "en") if file.kind == "dump"] == []

    assert fetch()[0].path.read_bytes() == DUMP
    assert ranges(mirror, dump)[-1] == "bytes=1000-"


def test_a_silent_server_times_out_and_is_asked_again(mirror, dump, fetch):
    mirror.fail(dump, Fault(delay_seconds=2))

    assert fetch(timeout_seconds=0.5)[0].path.read_bytes() == DUMP
    assert len(mirror.gets(dump)) >= 2


def test_wrong_bytes_are_fetched_again(mirror, dump, fetch):
    mirror.fail(dump, Fault(flip_byte=99))

    assert fetch()[0].path.read_bytes() == DUMP


@pytest.mark.parametrize("kind", ["legacy", "export"])
def test_bytes_that_stay_wrong_are_refused_and_not_kept(mirror, dump, fetch, tmp_path, kind):
    [exported] = mirror.add_export("enwiki", "20240101", [DUMP])
    mirror.files[dump] = mirror.files[exported] = DUMP[::-1]

    with pytest.raises(DownloadError, match=r"xml\.bz2 did not match its sha\d+ checksum"):
        fetch(kind=kind)
    assert not list(tmp_path.rglob("*.xml*"))


@pytest.mark.parametrize("as_date", [False, True])
def test_retry_after_is_honoured(mirror, dump, fetch, as_date):
    later = int(time.time()) + 2
    mirror.fail(dump, Fault(429, {"Retry-After": formatdate(later, usegmt=True) if as_date else "1"}))

    fetch()

    refused, served = mirror.gets(dump)
    assert served.time + 0.01 >= (later if as_date else refused.time + 1)


def test_waits_double(mirror, dump, fetch):
    mirror.fail(dump, *[Fault(503)] * 3)

    fetch(backoff_seconds=0.05)

    assert mirror.gets(dump)[3].time - mirror.gets(dump)[0].time >= 0.05 + 0.1 + 0.2


@pytest.mark.parametrize(
    ("fault", "cause"),
    [(Fault(403), "was refused"), (Fault(503, {"Retry-After": "86400"}), "wait 1,440 minutes")],
)
def test_a_refusal_is_not_retried(mirror, dump, fetch, fault, cause):
    mirror.fail(dump, fault)

    with pytest.raises(DownloadError, match=cause):
        fetch()
    assert len(mirror.gets(dump)) == 1


def test_free_disk_is_checked_before_any_transfer(mirror, dump, fetch, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=1000))

    with pytest.raises(DownloadError, match="GB free"):
        fetch()
    assert not mirror.gets(dump)


def test_a_listed_name_cannot_leave_the_folder(mirror, dump, fetch):
    job = {"status": "done", "files": {"../enwiki-a.xml.bz2": {"sha1": "0" * 40}}}
    mirror.files["/enwiki/20240101/dumpstatus.json"] = json.dumps({"jobs": {"articlesdump": job}}).encode()

    with pytest.raises(DownloadError, match="not a dump's name"):
        fetch()


def test_a_page_limit_takes_only_the_start_and_leaves_a_whole_dump(mirror, fetch):
    packed = pack(xml(*mixed_pages(80, 100_000)), "multistream")
    first, second = mirror.add_legacy("enwiki", "20240101", [packed, DUMP], page_props={2: "Q2", 70: "Q70"})
    mirror.fail(first, Fault(flip_byte=5_000), Fault(cut_after=9_000))
    # Nothing reads this far, or the download would fail.
    mirror.files[first] = packed[: len(packed) * 3 // 4]

    files = fetch(page_limit=5)
    rows, drops = read(files)

    assert [(row["page_id"], row["wikidata_id"]) for row in rows] == [(2, "Q2"), (4, None)]
    assert drops.total() == 3
    assert not mirror.gets(second)


@pytest.mark.parametrize(("limit", "page_ids"), [(3, [1, 2, 3]), (99, [1, 2, 3, 4])])
def test_a_page_limit_runs_on_into_later_parts(mirror, fetch, limit, page_ids):
    mirror.add_legacy("enwiki", "20240101", [xml(film(1), film(2)), xml(film(3), film(4))])

    rows, _ = read(fetch(page_limit=limit))

    assert [row["page_id"] for row in rows] == page_ids


@pytest.mark.parametrize("contact", [None, "me"])
def test_a_contact_is_required_before_any_request(mirror, dump, fetch, contact):
    with pytest.raises(ConfigError, match=r"download\.contact"):
        fetch(contact=contact)
    assert not mirror.requests


@pytest.mark.parametrize("value", ['"20240101"', "20240101", "2024-01-01"])
def test_a_date_may_be_written_in_any_toml_way(tmp_path, value):
    assert parse_toml(f"date = {value}", DownloadSettings, tmp_path).date == "20240101"


def test_a_date_that_does_not_exist_is_refused(tmp_path):
    with pytest.raises(ConfigError, match="is not a date"):
        parse_toml('date = "20241301"', DownloadSettings, tmp_path)


def test_rough_sizes_need_no_network():
    assert approximate_dump_bytes("en") > approximate_dump_bytes("tr") > approximate_dump_bytes("en", 100)
    assert approximate_dump_bytes("xx") is None


def test_exports_may_lie_beside_the_dumps_on_a_mirror(mirror, tmp_path):
    mirror.add_legacy("dewiki", "20260101", [DUMP])
    mirror.files = {f"/dumps{path}": content for path, content in mirror.files.items()}
    mirror.add_export("dewiki", "20260101", [DUMP])
    settings = mirror.settings(kind="export", mirror=f"{mirror.url}/dumps", export_mirror=mirror.url)

    files = fetch_wiki("de", settings, tmp_path)

    assert [file.url.split("/")[3] for file in files] == ["other", "dumps"]


def test_a_renamed_wiki_is_fetched_under_the_name_of_its_database(mirror, tmp_path):
    mirror.add_legacy("be_x_oldwiki", "20260101", [DUMP])

    assert fetch_wiki("be-tarask", mirror.settings(), tmp_path)[0].path.name.startswith("be_x_oldwiki-2026")
