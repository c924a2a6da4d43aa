"""An OpenAI-compatible chat endpoint on loopback."""

import json
import threading
import time
from http.server import BaseHTTPRequestHandler

from tests.support.loopback import LoopbackServer

KEY = "sk-made-up-for-this-test"


class LlmServer(LoopbackServer):
    """Answers each prompt with `reply(prompt)`: the content, a whole choice as a dict, or a fault.

    `faults` holds (status, headers, body) to send first, one for each request; None lets one through.
    """

    def __init__(self, reply):
        self.reply = reply
        self.prompts, self.requests, self.faults = [], [], []
        self._lock = threading.Lock()
        super().__init__(_Handler, "/v1")

    def settings(self, name, tasks):
        """Dotted keys for `configure`, with no waits."""
        table = {"url": self.url, "model": f"{name}-model", "tasks": list(tasks)}
        table |= {"requests_per_minute": 1_000_000, "backoff_seconds": 0}
        return {f"llm.models.{name}.{key}": value for key, value in table.items()}

    def respond(self, path, headers, body):
        prompt = body["messages"][-1]["content"]
        with self._lock:
            self.requests.append({"time": time.monotonic(), "headers": headers, "body": body})
            if self.faults and (fault := self.faults.pop(0)):
                return fault
            if path != "/v1/chat/completions":
                return 404, {}, b""
            self.prompts.append(prompt)
            reply = self.reply(prompt)
        if isinstance(reply, tuple):
            return reply
        return (
            200,
            {},
            json.dumps({"choices": [reply if isinstance(reply, dict) else choice(reply)]}).encode(),
        )


def choice(content, finish_reason="stop", **fields):
    return {"message": {"role": "assistant", "content": content, **fields}, "finish_reason": finish_reason}


def refusal(code, message="", status=400):
    return status, {}, json.dumps({"error": {"code": code, "message": message}}).encode()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        status, headers, body = self.server.owner.respond(self.path, dict(self.headers), request)
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass
