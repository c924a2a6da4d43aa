"""Starts Dagster's UI and daemon on a workspace, serves the report, and leaves nothing running."""

import os
import signal
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import dagster as dg
import uvicorn
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.staticfiles import StaticFiles

from assets.report import URL_VARIABLE
from assets.watching import UI_VARIABLE
from glotforge.lake import locks
from glotforge.util.errors import ConfigError, GlotforgeError
from glotforge.util.progress import log
from glotforge.workspace.folder import Workspace
from pipelines.definitions import WORKSPACE_VARIABLE
from pipelines.instance import cancel, dagster_home, open_instance, register_partitions, registered_partitions
from pipelines.runner import Stopped, stopping_by
from pipelines.tags import OWNER_TAG, UNFINISHED

LOOPBACK = "127.0.0.1"
CODE_LOCATION = """\
load_from:
  - python_module:
      module_name: pipelines.definitions
      location_name: glotforge
"""
SECONDS_FOR_RUNS_TO_END = 30


def serve(workspace: Workspace, port: int) -> None:
    """Run until Ctrl-C or another signal to stop."""
    workspace.writable_lake()  # Missing keys are refused now, not in the first run.
    _require_free(port)
    home = dagster_home(workspace)
    if locks.present(home / "ui"):
        raise ConfigError(f"`glotforge ui` is already open on {workspace.root}. Use that one, or stop it.")
    (home / "workspace.yaml").write_text(CODE_LOCATION, encoding="utf-8")
    # A shell's background job ignores SIGINT, and Dagster would copy that to SIGTERM and never stop.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    stop = threading.Event()
    with open_instance(workspace) as instance, _report_server(workspace, port + 1) as report_url:
        # Once there are wikis, the sensor must be the one to find new ones, or it would not build them.
        if not any(registered_partitions(instance).values()):
            register_partitions(instance, workspace)
        _end_runs(instance, 0)  # Those that a crash left would keep their slots.
        with suppress(Stopped), stopping_by(stop.set), locks.presence(home / "ui") as name:
            variables = {
                "DAGSTER_HOME": str(home),
                WORKSPACE_VARIABLE: str(workspace.root),
                UI_VARIABLE: str(home / "ui" / name),
                URL_VARIABLE: report_url,
                "PYTHONSAFEPATH": "1",
            }
            options = ["--host", LOOPBACK, "--port", str(port), "--log-level", "warning"]
            log.info(
                "Dagster's UI is starting at http://%s:%d/asset-groups. Stop it with Ctrl-C.", LOOPBACK, port
            )
            log.info("The report is at %s", report_url)
            with (
                (home / "ui.log").open("w") as output,
                subprocess.Popen(
                    # The warning says to use `dg dev`, which is no business of our user's.
                    [sys.executable, "-W", "ignore", "-m", "dagster", "dev", *options],
                    cwd=home,  # It goes on the import path, where the user's `assets` must not be.
                    env=os.environ | variables,
                    stdout=output,  # Every event of every run, which the UI shows better.
                    stderr=output,
                    start_new_session=True,  # Runs must be cancelled before Ctrl-C reaches Dagster.
                ) as dagster,
            ):
                while dagster.poll() is None and not stop.wait(0.2):
                    pass
                _end_runs(instance, SECONDS_FOR_RUNS_TO_END)
                dagster.send_signal(signal.SIGINT)
            with suppress(ProcessLookupError):  # Its code server would stay for most of a minute.
                os.killpg(dagster.pid, signal.SIGKILL)
            _end_runs(instance, 0)
    if not stop.is_set():
        raise GlotforgeError(f"Dagster ended with status {dagster.returncode}. {home / 'ui.log'} says why.")


def _end_runs(instance: dg.DagsterInstance, seconds: float) -> None:
    """Cancel all but those of `glotforge run`. Any that have not ended in time are marked as ended."""

    def launched_here() -> list[dg.DagsterRun]:
        runs = instance.get_runs(dg.RunsFilter(statuses=UNFINISHED))
        return [run for run in runs if OWNER_TAG not in run.tags or run.parent_run_id]

    for backfill in instance.get_backfills():
        if backfill.status.value == "REQUESTED":
            instance.update_backfill(backfill.with_status(type(backfill.status).CANCELING))
    if runs := launched_here():
        log.info("Cancelling %d runs. Every table stays at its last good version.", len(runs))
    deadline = time.monotonic() + seconds
    while (runs := launched_here()) and time.monotonic() < deadline:
        for run in runs:
            cancel(instance, run)
        time.sleep(0.5)
    for run in runs:
        instance.report_run_canceled(run, "The UI was stopped. The next run goes on from there.")


@contextmanager
def _report_server(workspace: Workspace, port: int) -> Iterator[str]:
    """On this port if it is free, and otherwise on any."""
    try:
        listener = socket.create_server((LOOPBACK, port))
    except (OSError, OverflowError):
        listener = socket.create_server((LOOPBACK, 0))
    workspace.report_folder.mkdir(exist_ok=True)
    files = StaticFiles(directory=workspace.report_folder, html=True)
    app = TrustedHostMiddleware(files, allowed_hosts=[LOOPBACK, "localhost"])
    server = uvicorn.Server(uvicorn.Config(app, log_level="critical", lifespan="off"))
    thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
    thread.start()
    try:
        yield f"http://{LOOPBACK}:{listener.getsockname()[1]}/"
    finally:
        server.should_exit = True
        thread.join(5)


def _require_free(port: int) -> None:
    try:
        socket.create_server((LOOPBACK, port)).close()
    except OSError as error:
        raise ConfigError(
            f"Port {port} cannot be used: {os.strerror(error.errno or 0)}. Choose another with --port."
        ) from None
