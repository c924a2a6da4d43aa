"""`glotforge` commands as real processes that can be killed, without paying for the imports each time."""

import multiprocessing
import os
import signal
import sys
from contextlib import suppress
from multiprocessing.reduction import DupFd

import psutil

_CONTEXT = multiprocessing.get_context("forkserver")


def preload(*modules):
    """Processes are forked from one that has imported these, and has done nothing else."""
    _CONTEXT.set_forkserver_preload(["pipelines.cli", "pipelines.recording", *modules])


class Command:
    """A running command. Iterate over it for the lines of its output."""

    def __init__(self, *arguments):
        read, write = os.pipe()
        self._process = _CONTEXT.Process(target=_main, args=(list(map(str, arguments)), _Passed(write)))
        self._process.start()
        os.close(write)
        self._output = os.fdopen(read)
        self.lines = []

    def __iter__(self):
        for line in self._output:
            self.lines.append(line.rstrip("\n"))
            yield self.lines[-1]

    @property
    def is_running(self):
        return self._process.is_alive()

    def workers(self):
        with suppress(psutil.NoSuchProcess):
            children = psutil.Process(self._process.pid).children()
            return [child for child in children if "LokyProcess" in " ".join(child.cmdline())]
        return []

    def send(self, number):
        if self.is_running:
            with suppress(ProcessLookupError):
                os.kill(self._process.pid, number)

    def wait(self):
        """Its exit status."""
        list(self)
        self._output.close()
        self._process.join()
        return self._process.exitcode


class _Passed:
    """Arrives in the new process as an open file descriptor."""

    def __init__(self, descriptor):
        self.descriptor = descriptor

    def __reduce__(self):
        return _detach, (DupFd(self.descriptor),)


def _detach(duplicate):
    return duplicate.detach()


def _main(arguments, output):
    from pipelines.cli import main

    for stream in (1, 2):
        os.dup2(output, stream)
    # As in a terminal, even in a background job or under nohup.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGHUP, signal.SIG_DFL)
    sys.argv = ["glotforge", *arguments]
    main()


preload()
