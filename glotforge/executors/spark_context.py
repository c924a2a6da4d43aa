"""Starts a quiet Spark in a folder of its own, and ends its JVM afterwards."""

import logging
import re
import subprocess
import sys
import tempfile
import warnings
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from glotforge.config.spark import SparkSettings
from glotforge.executors.base import EngineError
from glotforge.executors.environment import ALLOCATOR, ONE_THREAD, SAFE_PATH, exported, python_path
from glotforge.util.redaction import HIDDEN, Url, redact

LOOPBACK = "127.0.0.1"
SECONDS_FOR_JVM_TO_END = 20

# PySpark says this wherever pandas 3 is installed. The engine uses no pandas.
warnings.filterwarnings("ignore", message="PySpark does not yet fully support pandas")


@contextmanager
def spark_context(settings: SparkSettings) -> Iterator[Any]:
    """A SparkContext with at least one executor that can import glotforge."""
    from py4j.protocol import Py4JError
    from pyspark import SparkConf, SparkContext
    from pyspark.errors import PySparkException
    from pyspark.java_gateway import launch_gateway

    if SparkContext._gateway is not None:
        raise EngineError("Spark is already running in this process. Close it, or use the local engine.")
    # py4j logs a trace for each lost connection; the error that we raise says it in a line.
    logging.getLogger("py4j").setLevel(logging.CRITICAL)
    with ExitStack() as cleanup:
        scratch = Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix="glotforge-spark-")))
        log_path = scratch / "spark.log"
        log = cleanup.enter_context(log_path.open("wb"))
        conf = SparkConf(loadDefaults=False).setAll(list(_properties(settings, scratch).items()))
        try:
            with exported(_variables(settings, scratch)):
                gateway = launch_gateway(conf, {"cwd": scratch, "stdout": log, "stderr": log})
                cleanup.callback(_end_jvm, gateway)
                context = SparkContext(conf=conf, gateway=gateway)
            cleanup.callback(_stop, context)
            _check_executors(context, settings)
        except (Py4JError, PySparkException, ConnectionError) as error:
            detail = str(error) if isinstance(error, Py4JError) else log_path.read_text(errors="replace")
            raise EngineError(
                f"Spark could not start on {settings.master or 'this machine'}: "
                f"{root_cause(detail or str(error), settings.options.values())}. "
                "Check the [spark] settings, or use the local engine."
            ) from None  # Spark's own trace may quote the settings.
        yield context


def root_cause(trace: str, options: Iterable[str] = ()) -> str:
    """The line of a Java or Python trace that says what went wrong, less any word of an option's value."""
    python = re.findall(r"^\w*(?:Error|Exception): .+", trace, flags=re.MULTILINE)
    java = re.findall(r"(?:Error|Exception): (.+)", trace)
    lines = python or java or trace.strip().splitlines() or ["no reason was given"]
    words = {word.lower() for value in options for word in re.findall(r"\w+", value)}
    cause = re.sub(r"\w+", lambda word: HIDDEN if word[0].lower() in words else word[0], redact(lines[-1]))
    return cause.strip().rstrip(".")[:300]


def _properties(settings: SparkSettings, scratch: Path) -> dict[str, str]:
    properties = {
        "spark.app.name": "glotforge",
        "spark.master": Url(settings.master).in_full
        if settings.master
        else f"local[{settings.local_workers}]",
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
        # A long ingest is thousands of jobs, and Spark would remember a thousand.
        "spark.ui.retainedJobs": "50",
        "spark.ui.retainedStages": "50",
        **{f"spark.executorEnv.{name}": value for name, value in (SAFE_PATH | ALLOCATOR).items()},
    }
    if not settings.is_cluster:
        properties |= {
            "spark.driver.host": LOOPBACK,
            "spark.driver.bindAddress": LOOPBACK,
            "spark.local.dir": str(scratch),
            # The JVM only passes messages, so its compiler and collector should leave the cores to Python.
            "spark.driver.extraJavaOptions": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xmn32m",
        }
    elif settings.workers:
        properties["spark.cores.max"] = str(settings.workers)
    return properties | settings.options


def _variables(settings: SparkSettings, scratch: Path) -> dict[str, str]:
    variables = {
        **SAFE_PATH,
        **ONE_THREAD,
        "PYTHONPATH": python_path(scratch),
        "PYSPARK_PYTHON": settings.python or sys.executable,
        "PYSPARK_DRIVER_PYTHON": sys.executable,
    }
    return variables if settings.is_cluster else variables | {"SPARK_LOCAL_IP": LOOPBACK}


def _check_executors(context: Any, settings: SparkSettings) -> None:
    """Left alone, Spark waits for executors for ever, and meets a missing package only mid-job."""
    if not settings.is_cluster:
        return

    def installed_version(_: int) -> str | None:  # Nested, so that it is sent whole and not imported.
        from importlib import metadata

        return next((found.version for found in metadata.distributions(name="glotforge")), None)

    thread = ThreadPoolExecutor(1)
    probe = thread.submit(context.parallelize([0], 1).map(installed_version).collect)
    thread.shutdown(wait=False)
    try:
        [theirs] = probe.result(settings.startup_seconds)
    except TimeoutError:
        raise EngineError(
            f"{settings.master} gave no executor within {settings.startup_seconds:g} seconds. "
            "Check that it has workers with free cores and memory, or raise spark.startup_seconds."
        ) from None
    if theirs != (ours := installed_version(0)):
        raise EngineError(
            f"The executors of {settings.master} have glotforge {theirs or 'not installed'} and this machine "
            f"has {ours}. Install the same version there, and name its interpreter in spark.python."
        )


def _stop(context: Any) -> None:
    from py4j.protocol import Py4JError

    with suppress(Py4JError, ConnectionError):  # The JVM may have died, and that was reported.
        context.stop()


def _end_jvm(gateway: Any) -> None:
    """SparkContext.stop leaves the JVM running, and with it the first context's JVM options."""
    from pyspark import SparkContext

    gateway.shutdown()
    SparkContext._gateway = SparkContext._jvm = SparkContext._active_spark_context = None
    gateway.proc.stdin.close()  # The JVM takes this as the sign to exit.
    try:
        gateway.proc.wait(SECONDS_FOR_JVM_TO_END)
    except subprocess.TimeoutExpired:
        gateway.proc.kill()
        gateway.proc.wait()
