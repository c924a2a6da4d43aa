"""Starts Dagster's UI and daemon on a workspace."""

import os
import signal
import socket
import sys
from typing import NoReturn

from glotforge.util.errors import ConfigError
from glotforge.util.progress import log
from glotforge.workspace.folder import Workspace
from pipelines.definitions import WORKSPACE_VARIABLE
from pipelines.instance import dagster_home, open_instance, register_partitions, registered_partitions

LOOPBACK = "127.0.0.1"
CODE_LOCATION = """\
load_from:
  - python_module:
      module_name: pipelines.definitions
      location_name: glotforge
"""


def serve(workspace: Workspace, port: int) -> NoReturn:
    """Become `dagster dev`, so that Ctrl-C and other signals reach it directly."""
    workspace.writable_lake()  # Missing keys are refused now, not in the first run.
    _require_free(port)
    home = dagster_home(workspace)
    with open_instance(workspace) as instance:
        # Once there are partitions, the sensor must be the one to find new ones, or it would not build them.
        if not any(registered_partitions(instance).values()):
            register_partitions(instance, workspace)
    (home / "workspace.yaml").write_text(CODE_LOCATION, encoding="utf-8")
    log.info("Dagster's UI is starting at http://%s:%d/asset-groups. Stop it with Ctrl-C.", LOOPBACK, port)
    # Dagster puts its working folder on the import path, and the user's may have an `assets` of its own.
    os.chdir(home)
    environment = {
        **os.environ,
        "DAGSTER_HOME": str(home),
        WORKSPACE_VARIABLE: str(workspace.root),
        "PYTHONSAFEPATH": "1",
    }
    # A shell's background job ignores SIGINT, and Dagster would copy that to SIGTERM and never stop.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    options = ["--host", LOOPBACK, "--port", str(port), "--log-level", "warning"]
    # The warning says to use `dg dev`, which is no business of our user's.
    os.execve(sys.executable, [sys.executable, "-W", "ignore", "-m", "dagster", "dev", *options], environment)


def _require_free(port: int) -> None:
    try:
        socket.create_server((LOOPBACK, port)).close()
    except OSError as error:
        raise ConfigError(
            f"Port {port} cannot be used: {os.strerror(error.errno or 0)}. Choose another with --port."
        ) from None
