"""`glotforge ui` as a real process, asked what its pages would show."""

import signal
import socket
import subprocess
import time
from contextlib import contextmanager, suppress

import httpx
import pytest

from glotforge.lake.commits import PartitionId
from tests.support.workspaces import COMMAND

RUNS = "{runsOrError {... on Runs {results {id status jobName assetSelection {path} tags {key value}}}}}"
ASSETS = """{assetNodes {
    assetKey {path} description isPartitioned partitionKeys staleStatus
    assetPartitionStatuses {... on DefaultPartitionStatuses {failedPartitions}}
}}"""
BY_PARTITION = """query($assets: [AssetKeyInput!]) {
    assetNodes(assetKeys: $assets) {assetKey {path} partitionKeys staleStatusByPartition}
}"""
CHECK = """query($asset: String!, $name: String!) {
    assetCheckExecutions(assetKey: {path: [$asset]}, checkName: $name, limit: 1)
    {evaluation {success description}}
}"""


def wait_for(probe):
    """The bound only keeps a broken daemon from hanging the tests."""
    for _ in range(600):
        with suppress(httpx.TransportError):
            if found := probe():
                return found
        time.sleep(1)
    pytest.fail("Dagster never got there")


class Ui:
    def __init__(self, port, process):
        self.port, self.process = port, process

    def ask(self, query, **variables):
        url, body = f"http://127.0.0.1:{self.port}/graphql", {"query": query, "variables": variables}
        answer = httpx.post(url, json=body, timeout=120, trust_env=False).json()
        assert "errors" not in answer, answer
        return answer["data"]

    def assets(self):
        return {node["assetKey"]["path"][0]: node for node in self.ask(ASSETS)["assetNodes"]}

    def labelled(self, label):
        """The partitions that are STALE (the page says "Unsynced"), FRESH or MISSING."""
        assets = self.assets()
        labels = {
            PartitionId(name): one["staleStatus"] for name, one in assets.items() if not one["isPartitioned"]
        }
        partitioned = [one["assetKey"] for one in assets.values() if one["partitionKeys"]]
        for node in self.ask(BY_PARTITION, assets=partitioned)["assetNodes"]:
            for key, status in zip(node["partitionKeys"], node["staleStatusByPartition"], strict=True):
                labels[PartitionId(node["assetKey"]["path"][0], key)] = status
        return {partition for partition, status in labels.items() if status == label}

    def red(self):
        found = ((name, node["assetPartitionStatuses"]) for name, node in self.assets().items())
        return {
            PartitionId(name, key) for name, states in found for key in states.get("failedPartitions", ())
        }

    def check(self, asset, name):
        found = self.ask(CHECK, asset=asset, name=name)["assetCheckExecutions"]
        return (found and found[0]["evaluation"]) or {}

    def runs(self, name):
        """Those of a job or an asset, the oldest first."""
        runs = reversed(self.ask(RUNS)["runsOrError"]["results"])
        return [r for r in runs if r["jobName"] == name or {"path": [name]} in (r["assetSelection"] or ())]

    def ended(self, name, count):
        """Waits for so many runs to end, and gives the last one."""

        def last():
            runs = self.runs(name)[count - 1 : count]
            return runs and runs[0]["status"] in ("SUCCESS", "FAILURE", "CANCELED") and runs[0]

        return wait_for(last)

    def mutate(self, call):
        (answer,) = self.ask(f"mutation {{{call} {{__typename}}}}").values()
        assert answer["__typename"].endswith("Success"), answer


@contextmanager
def open_ui(folder, cwd):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
    with subprocess.Popen([COMMAND, "ui", "-w", folder, "--port", str(port)], cwd=cwd) as process:
        try:
            ui = Ui(port, process)
            wait_for(ui.assets)
            yield ui
        finally:
            process.send_signal(signal.SIGINT)
