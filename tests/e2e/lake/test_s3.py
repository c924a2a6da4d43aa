"""Against moto's S3 server on loopback. A second server stands in for the metadata service, never asked."""

import json
import os
import shutil
import socket
import subprocess
import sys
import uuid
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from glotforge.api.tables import read_table
from glotforge.catalogue import TABLES
from glotforge.config.lake import LakeSettings
from glotforge.lake.commits import BuildStatistics, PartitionId
from glotforge.lake.s3 import S3Storage, client_options
from glotforge.lake.store import Lake
from glotforge.util.errors import GlotforgeError
from pipelines.runner import run
from tests.support.commands import command
from tests.support.mirror import Mirror
from tests.support.stored import answers_of, hash_as_then, stored_workspace
from tests.support.workspaces import configure

KEYS = {"AWS_ACCESS_KEY_ID": "dummy-key", "AWS_SECRET_ACCESS_KEY": "dummy-secret-8f3a"}
SERVER = """
import sys
from moto.server import ThreadedMotoServer
server = ThreadedMotoServer("127.0.0.1", 0, verbose=False)
server.start()
print(server.get_host_and_port()[1], flush=True)
sys.stdin.read()
"""


@pytest.fixture(scope="module")
def endpoint():
    """In a process of its own, since the client holds the interpreter's lock while it waits."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([sys.executable, "-c", SERVER], **pipes) as server:
        yield f"http://127.0.0.1:{int(server.stdout.readline())}"


@pytest.fixture
def remote(tmp_path, endpoint, monkeypatch):
    for name in [name for name in os.environ if name.upper().startswith("AWS_") or "PROXY" in name.upper()]:
        monkeypatch.delenv(name)
    bucket = uuid.uuid4().hex
    httpx.put(f"{endpoint}/{bucket}", trust_env=False).raise_for_status()
    workspace = stored_workspace(tmp_path)
    shutil.rmtree(workspace.lake_folder)
    with Mirror() as metadata:
        decoys = dict.fromkeys(("AWS_EC2_METADATA_SERVICE_ENDPOINT", "AWS_METADATA_ENDPOINT"), metadata.url)
        for name, value in (KEYS | decoys).items():
            monkeypatch.setenv(name, value)
        yield configure(tmp_path, {"lake.url": f"s3://{bucket}/lab/lake", "lake.endpoint": endpoint})
    assert metadata.requests == []


def translation(code, text):
    return {"sentence_id": text, "language": code, "story_id": "s", "position": 0, "text": text}


def test_a_workspace_builds_releases_and_vacuums_in_a_bucket(remote, endpoint):
    german, lake = PartitionId("stories", "de"), remote.lake

    assert run(remote, ["de"], ["stories"]).failures == []
    assert run(remote, ["de"], ["stories"]).built == []
    assert hash_as_then(lake, german) == answers_of(remote)["partitions"]["stories[de]"]["content_hash"]

    command(remote, "release", "v1", "--allow-stale")
    for count in (9, 5):
        lake.replace(german, lake.sorted_rows(german)[:count], {}, BuildStatistics())
    assert command(remote, "vacuum") == "Freed 0 bytes.\n"  # Someone elsewhere may still be reading.
    assert "stories 1 " in " ".join(command(remote, "vacuum", "--keep-hours", 0).split())

    assert [len(read_table("stories", workspace=remote.root, release=name)) for name in ("v1", None)] == [
        12,
        5,
    ]
    with pytest.raises(GlotforgeError, match="`glotforge vacuum` removes"):
        read_table("stories", workspace=remote.root, version=2)
    assert json.loads(command(remote, "diff", "v1", "--json"))["languages"]["de"]["stories"]["removed"] == 7
    assert not list(remote.lake_folder.glob("*/_delta_log"))
    files = [path.read_bytes() for path in remote.root.rglob("*") if path.is_file()]
    files += [lake.storage.open(file.path).read() for file in lake.storage.files("stories/_delta_log")]
    assert not any(KEYS["AWS_SECRET_ACCESS_KEY"].encode() in content for content in files)


def test_writers_that_share_no_lock_lose_nothing(remote, tmp_path):
    storage, codes = remote.lake.storage, ["de", "fr", "ro", "sv"]

    def write(code):  # Each as from a machine of its own.
        lake = Lake(tmp_path / code, TABLES, storage)
        lake.replace(PartitionId("translations", code), [translation(code, "x")], {}, BuildStatistics())

    write("ja")
    with ThreadPoolExecutor(len(codes)) as pool:
        list(pool.map(write, codes))

    assert read_table("translations", workspace=remote.root)["language"].to_pylist() == sorted([*codes, "ja"])


def test_missing_keys_a_missing_bucket_and_a_silent_server_are_each_named(remote, monkeypatch):
    with pytest.raises(GlotforgeError, match="the bucket does not exist"):
        command(configure(remote.root, {"lake.url": "s3://absent"}), "status")
    with socket.socket() as reserved:  # Bound and not listening, so that it is ours and refuses.
        reserved.bind(("127.0.0.1", 0))
        changes = {"lake.endpoint": f"http://127.0.0.1:{reserved.getsockname()[1]}"}
        with pytest.raises(GlotforgeError, match="the server does not answer"):
            command(configure(remote.root, changes), "status")
    monkeypatch.delenv("AWS_SECRET_ACCESS_KEY")
    with pytest.raises(GlotforgeError, match="there is no AWS_SECRET_ACCESS_KEY in the environment"):
        command(remote, "status")


@pytest.mark.parametrize("variable", ["AWS_ENDPOINT_URL_S3", "AWS_ENDPOINT_URL", "AWS_ENDPOINT"])
def test_the_endpoint_comes_from_each_usual_variable(remote, endpoint, variable, monkeypatch, tmp_path):
    settings, partition = LakeSettings(url=remote.settings.lake.url), PartitionId("translations", "de")
    monkeypatch.setenv(variable, endpoint)
    options = client_options(settings, os.environ)
    assert options["aws_endpoint"] == options["aws_endpoint_url_s3"] == endpoint  # Before any request.

    Lake(tmp_path / "other", TABLES, S3Storage(settings)).replace(
        partition, [translation("de", "x")], {}, BuildStatistics()
    )

    assert remote.lake.commit(partition).rows == 1


def test_damage_in_a_bucket_is_found_and_a_torn_log_is_mended(remote):
    lake, partition = remote.lake, PartitionId("translations", "de")
    lake.replace(partition, [translation("de", "x")], {}, BuildStatistics())
    lake.storage.write("translations/_delta_log/00000000000000000001.json", b"")

    assert [row["text"] for row in lake.rows(partition)] == ["x"]
    assert lake.replace(partition, [translation("de", "y")], {}, BuildStatistics()).version == 2
    lake.storage.write(lake.source(partition)[0][0], b"other bytes")
    with pytest.raises(GlotforgeError, match="does not hold the rows that were committed"):
        lake.sorted_rows(partition)
