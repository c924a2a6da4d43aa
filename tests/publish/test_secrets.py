"""A secret is planted in each setting that can hold one, and everything stored or printed is searched."""

import json
import pickle
import typing

import pytest
from hypothesis import given, seed
from hypothesis import strategies as st

from assets.metadata import partition_metadata
from glotforge.config.download import DownloadSettings
from glotforge.config.settings import Settings
from glotforge.executors.choice import java_problem
from glotforge.formats.toml import Section, parse_toml
from glotforge.lake.commits import BuildStatistics, PartitionId
from glotforge.report.summary import summarise
from glotforge.util.errors import ConfigError
from glotforge.util.redaction import FREE_FORM_TABLES, Url, redact
from glotforge.wikipedia.download.wikis import fetch_wiki
from tests.support.commands import command
from tests.support.mirror import Fault, Mirror
from tests.support.secrets import DUMP, SECRET, files_with_the_secret, with_secrets
from tests.support.stored import stored_workspace


def test_secrets_that_an_older_version_stored_are_not_passed_on(tmp_path):
    workspace = stored_workspace(tmp_path / "workspace")
    lake, dumps, url = workspace.lake, PartitionId("dumps", "en"), f"https://ann:{SECRET}@mirror.test/d.bz2"
    rows = [row | {"url": url} for row in lake.rows(dumps)]
    lake.replace(dumps, rows, lake.commit(dumps).fingerprint, BuildStatistics())
    lake.record_failure(PartitionId("dumps", "de"), f"{url} is not there.")
    command(workspace, "release", "old", "--allow-stale")
    for path in (lake.folder / "_releases/old.json", workspace.root / "releases/old/release.json"):
        record = {name: value for name, value in json.loads(path.read_text()).items() if name != "checksum"}
        record["settings"] |= {"download": {"mirror": url}, "spark": {"options": {"spark.a": SECRET}}}
        path.write_text(json.dumps(record | {"dumps": rows}))

    printed = [command(workspace, "diff", "old", "current", "--json"), command(workspace, "status")]
    for name, choice in {"old": ["--release", "old"], "current": []}.items():
        printed.append(command(workspace, "export", tmp_path / "out" / name, *choice))
    summary = summarise(workspace, [dumps, PartitionId("dumps", "de")], ())

    shown = repr([printed, summary, partition_metadata(workspace, lake, dumps, "written")])
    assert SECRET not in shown and "https://mirror.test/d.bz2" in shown
    assert files_with_the_secret(tmp_path / "out") == []


def test_an_older_receipt_gives_up_its_password_and_a_redirect_never_gets_one(tmp_path):
    with Mirror() as mirror, Mirror() as other:
        [dump] = mirror.add_legacy("enwiki", "20260101", [DUMP])
        other.files = mirror.files
        mirror.fail(dump, Fault(status=302, headers={"Location": other.url + dump}))
        settings = mirror.settings(mirror=with_secrets(mirror.url))
        fetch_wiki("en", settings, tmp_path)
        [receipt] = tmp_path.rglob("*.download.json")
        receipt.write_text(receipt.read_text().replace("://", f"://ann:{SECRET}@"))

        assert fetch_wiki("en", settings, tmp_path)[0].url == mirror.url + dump
    assert [(request.headers.get("Authorization"), request.query) for request in other.requests] == [
        (None, "")
    ]


@pytest.mark.parametrize(
    "mistake",
    [
        'download.mirror = "ann:S@host"',
        'download.mirror = "https://ann:S/1@host"',
        'download.mirror = ["host?key=S"]',
        'download = "https://ann:S@host"',
        'spark.options = "spark.a=S"',
        'spark.options.spark.a = "S"',
        'spark.options.a = ["S"]',
        '[[spark]]\noptions.a = "S"',
        "spark.options.a = S",
        'lake.endpoint = "https://ann:S@host"',
        'lake.url = "s3://ann:S@bucket"',
        'data.dir = "s3://ann:S@bucket"',
        'data.dumps.en = ["https://ann:S@host/d.xml"]',
        'translation.model = "https://ann:S@host/m"',
        'llm.models.x = {model = "m", tasks = [], url = "https://host/v1?key=S"}',
        'llm.models.x = {model = "m", tasks = [], api_key = "S"}',
        'llm.models.x = {model = "m", tasks = [], chat_template_kwargs = {a = ["S"]}}',
    ],
)
def test_a_refusal_does_not_repeat_a_secret(mistake, tmp_path):
    with pytest.raises(ConfigError) as refusal:
        parse_toml(f'wikis = ["en"]\n{mistake.replace("S", SECRET)}', Settings, tmp_path / "glotforge.toml")

    assert SECRET not in f"{refusal.value} {refusal.value.__context__}"


@pytest.mark.skipif(java_problem() is not None, reason="Spark needs Java")
def test_every_table_of_free_text_is_known_to_be_one():
    def sections(kind):
        return [kind, *(below for child in kind.__subclasses__() for below in sections(child))]

    def is_free_form(kind):
        arguments = typing.get_args(kind)
        if typing.get_origin(kind) is dict:
            return bool({str, typing.Any} & {arguments[1], *typing.get_args(arguments[1])[-1:]})
        return any(map(is_free_form, arguments))

    of_settings = (kind for kind in sections(Section) if kind.__module__.startswith("glotforge.config"))
    fields = (field for kind in of_settings for field in kind.model_fields.items())
    tables = {name for name, field in fields if is_free_form(field.annotation)}

    assert tables | {"setup"} == FREE_FORM_TABLES  # Slurm's lines of shell are a list, and as free.


@seed(1)
@given(st.text("ab1:@;%!$&'()*+,=", max_size=8), st.text("ab1:@/?;=&", max_size=8))
def test_an_address_loses_its_credentials_and_nothing_else(password, query):
    written = f"https://ann:{password}@host:8080/dumps?key={query}"

    assert redact(f"See {written} again.") == "See https://host:8080/dumps again."
    assert pickle.loads(pickle.dumps(Url(written))).in_full == written
    assert Url(written) == DownloadSettings(mirror=written.split("?")[0]).mirror == "https://host:8080/dumps"
