"""Keeps other accounts, and other sites in a rater's browser, from reading sentences or posting ratings."""

import re
import secrets
import time
from collections import deque
from typing import Literal

from starlette.requests import Request

from glotforge.tasks.readability.annotation.batches import Refusal

MAX_BODY_BYTES = 16_384
MAX_POSTS_A_MINUTE = 1_200
TOKEN_HEADER = "x-glotforge-token"
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; base-uri 'none'; "
        "form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
# Any port, since an SSH tunnel may use another. Other names could be made to resolve to this machine.
_LOOPBACK_HOST = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:\d{1,5})?", re.IGNORECASE)

Role = Literal["raters", "organiser"]


class Guard:
    """The checks that every request passes. Each role's token is in its printed URL, and is never served."""

    def __init__(self) -> None:
        self.tokens = {"raters": secrets.token_urlsafe(32), "organiser": secrets.token_urlsafe(32)}
        self._posts: deque[float] = deque(maxlen=MAX_POSTS_A_MINUTE)

    def check_origin(self, request: Request) -> None:
        """Refuse a request for another host name, or one made by another site's page."""
        host = request.headers.get("host", "")
        if not _LOOPBACK_HOST.fullmatch(host):
            raise Refusal("Open this page at 127.0.0.1 or localhost.", 403)
        if request.headers.get("origin", f"http://{host}") != f"http://{host}":
            raise Refusal("Requests from another site are refused.", 403)

    def check_token(self, given: str, role: Role) -> None:
        """No cookie carries it, since browsers send cookies to every port of a host."""
        if not secrets.compare_digest(given.encode(), self.tokens[role].encode()):
            raise Refusal(
                f"Open the whole address that glotforge annotate printed for the {role}; "
                "its token changes at each start. Use this tab, and unsent work is kept.",
                403,
            )

    async def body_of(self, request: Request, role: Role) -> bytes:
        """A post's body, once its token, type, rate and size have passed."""
        self.check_token(request.headers.get(TOKEN_HEADER, ""), role)
        if request.headers.get("content-type", "").partition(";")[0].strip() != "application/json":
            raise Refusal("Send application/json.", 415)
        now = time.monotonic()
        if len(self._posts) == MAX_POSTS_A_MINUTE and now - self._posts[0] < 60:
            raise Refusal(f"There were over {MAX_POSTS_A_MINUTE:,} requests in a minute. Wait a moment.", 429)
        self._posts.append(now)
        body = b""
        async for chunk in request.stream():
            body += chunk
            if len(body) > MAX_BODY_BYTES:
                raise Refusal(f"The request is over {MAX_BODY_BYTES:,} bytes. Send one batch at a time.", 413)
        return body
