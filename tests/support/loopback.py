"""What the tests' HTTP servers share."""

import threading
from http.server import ThreadingHTTPServer


class LoopbackServer:
    """Serves on a free port inside a `with` block. A handler finds it as `self.server.owner`."""

    def __init__(self, handler, path=""):
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), handler)
        self._http.owner = self
        self.url = f"http://127.0.0.1:{self._http.server_port}{path}"

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._http.shutdown()
        self._http.server_close()
