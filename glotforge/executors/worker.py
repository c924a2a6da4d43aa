"""A process of the pool: answers pickled calls on standard input until that closes."""

import os
import pickle
import sys
import traceback

from glotforge.executors.base import Failure, attempt


def serve() -> None:
    """Answer each call with its result or its error."""
    replies = os.dup(sys.stdout.fileno())
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # A stray print must not corrupt a reply.
    with os.fdopen(replies, "wb") as stream, os.fdopen(sys.stdin.fileno(), "rb") as calls:
        while calls.peek(1):
            function, task = pickle.load(calls)
            try:
                reply = pickle.dumps(attempt(function, task))
            except Exception:  # A bug, whose trace the caller needs.
                reply = pickle.dumps(Failure(RuntimeError(f"In a worker:\n{traceback.format_exc()}")))
            stream.write(reply)
            stream.flush()


if __name__ == "__main__":
    try:
        serve()
    except BrokenPipeError:  # The caller was killed.
        sys.exit(1)
