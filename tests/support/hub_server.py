"""A mirror of Hugging Face's hub on loopback. Like many, it serves files and does not list them."""

import hashlib
from http.server import BaseHTTPRequestHandler

from tests.support.loopback import LoopbackServer


class HubServer(LoopbackServer):
    """One repository. `commits` holds each commit's files by name, and `main` names one of them."""

    def __init__(self):
        self.commits, self.main = {}, None
        super().__init__(_Handler)

    def push(self, commit, files):
        self.commits[commit], self.main = files, commit


class _Handler(BaseHTTPRequestHandler):
    def do_HEAD(self):
        hub = self.server.owner
        revision, _, name = self.path.partition("/resolve/")[2].partition("/")
        commit = hub.main if revision == "main" else revision
        content = hub.commits.get(commit, {}).get(name)
        self.send_response(404 if content is None else 200)
        if content is not None:
            self.send_header("X-Repo-Commit", commit)
            self.send_header("ETag", f'"{hashlib.sha1(content).hexdigest()}"')
        self.send_header("Content-Length", str(len(content or b"")))
        self.end_headers()
        return content or b""

    def do_GET(self):
        self.wfile.write(self.do_HEAD())

    def log_message(self, *_):
        pass
