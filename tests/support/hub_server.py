"""A mirror of Hugging Face's hub on loopback. Like many, it serves files and does not list them."""

import hashlib
from http.server import BaseHTTPRequestHandler

from tests.support.loopback import LoopbackServer


class HubServer(LoopbackServer):
    """`commits` holds each commit's files by name. `main` names one, for each repository not in `mains`."""

    def __init__(self):
        self.commits, self.main, self.mains = {}, None, {}
        super().__init__(_Handler)

    def push(self, commit, files):
        self.commits[commit], self.main = files, commit


class _Handler(BaseHTTPRequestHandler):
    def do_HEAD(self):
        hub = self.server.owner
        repository, _, rest = self.path[1:].partition("/resolve/")
        revision, _, name = rest.partition("/")
        commit = hub.mains.get(repository, hub.main) if revision == "main" else revision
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
