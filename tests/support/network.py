"""Takes the network away from this process, all but loopback."""

import socket
from contextlib import contextmanager

import pytest

_LOOPBACK = ("127.0.0.1", "::1", "localhost", None)


@contextmanager
def no_network(allowed=_LOOPBACK):
    """Fails if anything so much as tried, even if it then went on without."""
    attempts = []

    def guarded(real, host_of):
        def call(*arguments, **options):
            if (host := host_of(*arguments, **options)) not in allowed:
                attempts.append(host)
                raise OSError("The test has taken the network away.")
            return real(*arguments, **options)

        return call

    def peer(_socket, address):
        return address[0] if isinstance(address, tuple) else None  # Others are files.

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(socket, "getaddrinfo", guarded(socket.getaddrinfo, lambda host, *_, **__: host))
        for name in ("connect", "connect_ex"):
            patch.setattr(socket.socket, name, guarded(getattr(socket.socket, name), peer))
        yield
    assert attempts == []
