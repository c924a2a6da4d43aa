"""Ctrl-C at the moments when a library would swallow it or print a traceback."""

import logging
import signal
import sqlite3
import sys
import weakref
from unittest.mock import patch

import dagster as dg
import pytest
from sqlalchemy.pool import NullPool
from typer.testing import CliRunner

from pipelines.cli import app
from pipelines.interruption import heeding_ctrl_c
from tests.support.stored import stored_workspace


@pytest.fixture(autouse=True)
def as_in_a_terminal(monkeypatch):
    monkeypatch.setattr(sys, "unraisablehook", sys.__unraisablehook__)
    handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}
    signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    for number, handler in handlers.items():
        signal.signal(number, handler)


def press_ctrl_c():
    signal.raise_signal(signal.SIGINT)


def close_a_connection(on_close):
    class Connection(sqlite3.Connection):
        def close(self):
            super().close()
            on_close()

    with patch.object(logging.getLogger("sqlalchemy"), "propagate", False):  # Not to pytest's handlers.
        NullPool(lambda: sqlite3.connect(":memory:", factory=Connection)).connect().close()


def run_as_finaliser(function):
    weakref.finalize(set(), function)


@pytest.mark.parametrize("place", [close_a_connection, run_as_finaliser])
def test_ctrl_c_stops_and_prints_nothing(place, capsys):
    with pytest.raises(KeyboardInterrupt), heeding_ctrl_c() as stop_if_pressed:
        place(press_ctrl_c)
        stop_if_pressed()

    assert capsys.readouterr().err == ""


@pytest.mark.parametrize("place", [close_a_connection, run_as_finaliser])
def test_other_errors_are_still_printed(place, capsys):
    with heeding_ctrl_c() as stop_if_pressed:
        place(lambda: 1 / 0)
        stop_if_pressed()

    assert "ZeroDivisionError" in capsys.readouterr().err


def test_an_error_is_the_interruption_only_after_ctrl_c():
    with pytest.raises(ValueError), heeding_ctrl_c():
        raise ValueError

    with pytest.raises(KeyboardInterrupt), heeding_ctrl_c():
        try:
            press_ctrl_c()
        finally:
            raise ValueError


def test_ctrl_c_while_dagster_records_a_stage_stops_before_the_next(tmp_path, monkeypatch):
    workspace, record = stored_workspace(tmp_path), dg.DagsterInstance.handle_new_event
    lake = workspace.lake
    before = {asset: lake.table(asset).number for asset in ("dumps", "narratives")}

    def record_and_press(instance, event, **options):
        record(instance, event, **options)
        if event.dagster_event_type == dg.DagsterEventType.RUN_SUCCESS:
            press_ctrl_c()

    monkeypatch.setattr(dg.DagsterInstance, "handle_new_event", record_and_press)
    selection = ["--select", "dumps", "--select", "narratives"]
    result = CliRunner().invoke(app, ["run", "-w", str(workspace.root), *selection, "--force"])

    assert result.exit_code == 130
    assert {asset: lake.table(asset).number - number for asset, number in before.items()} == {
        "dumps": 2,
        "narratives": 0,
    }
