"""Serves the annotation page on loopback."""

import os
import socket
from collections.abc import Awaitable, Callable
from pathlib import Path

import uvicorn
from pydantic import ConfigDict, ValidationError
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from glotforge.formats.toml import Section
from glotforge.tasks.readability.annotation.batches import Batches, Refusal
from glotforge.tasks.readability.annotation.guard import HEADERS, Guard, Role
from glotforge.tasks.readability.annotation.organiser import decide, overview
from glotforge.tasks.readability.annotation.roster import Action, Decision
from glotforge.util.errors import ConfigError, GlotforgeError
from glotforge.util.progress import notice

LOOPBACK = "127.0.0.1"
PAGE = Path(__file__).with_name("page")
PATHS: dict[Role, str] = {"raters": "/", "organiser": "/organiser"}
FILES = {
    PATHS["raters"]: ("index.html", "text/html"),
    PATHS["organiser"]: ("organiser.html", "text/html"),
    "/page.css": ("page.css", "text/css"),
    **{f"/{script.name}": (script.name, "text/javascript") for script in PAGE.glob("*.js")},
}

Handler = Callable[[Request], Awaitable[Response]]


class _Asking(Section):
    model_config = ConfigDict(strict=True)

    rater: str
    number: int | None = None
    drafts: tuple[str, ...] = ()


class _Submission(_Asking):
    number: int
    ratings: list[tuple[str, str]]
    revision: str


class _Deciding(Section):
    action: Action
    rater: str
    into: str | None = None


def create_app(batches: Batches, guard: Guard) -> Starlette:
    """The two pages' files, and the calls that their scripts make."""

    async def file(request: Request) -> Response:
        for role, path in PATHS.items():
            if request.scope["path"] == path:
                guard.check_token(request.query_params.get("token", ""), role)
        name, media_type = FILES[request.scope["path"]]
        return Response((PAGE / name).read_bytes(), media_type=media_type)

    def call(role: Role, answer: Callable[[bytes], object]) -> Handler:
        async def handler(request: Request) -> Response:
            return JSONResponse(await run_in_threadpool(answer, await guard.body_of(request, role)))

        return handler

    def batch(body: bytes) -> object:
        asked = _Asking.model_validate_json(body)
        return batches.view(asked.rater, asked.number, asked.drafts)

    def submit(body: bytes) -> object:
        sent = _Submission.model_validate_json(body)
        batches.submit(sent.rater, sent.number, sent.ratings, sent.revision)
        following, saved = (batches.view(sent.rater, number, sent.drafts) for number in (None, sent.number))
        return following | {"saved": saved}

    def decision(body: bytes) -> object:
        sent = _Deciding.model_validate_json(body)
        decide(batches.store, Decision(sent.action, sent.rater, sent.into))
        return overview(batches)

    routes = [
        *((path, file, "GET") for path in FILES),
        ("/api/batch", call("raters", batch), "POST"),
        ("/api/submit", call("raters", submit), "POST"),
        ("/api/overview", call("organiser", lambda _: overview(batches)), "POST"),
        ("/api/decide", call("organiser", decision), "POST"),
    ]
    return Starlette(
        routes=[Route(path, _guarded(guard, handler), methods=[method]) for path, handler, method in routes]
    )


def _guarded(guard: Guard, handler: Handler) -> Handler:
    async def respond(request: Request) -> Response:
        try:
            guard.check_origin(request)
            response = await handler(request)
        except Refusal as refusal:
            response = JSONResponse({"error": str(refusal)}, refusal.status)
        except (ValidationError, ClientDisconnect):
            response = JSONResponse({"error": "That is not a request of this page. Reload it."}, 400)
        except GlotforgeError as error:
            notice(str(error))
            response = JSONResponse({"error": str(error)}, 503)
        response.headers.update(HEADERS)
        return response

    return respond


def listen(port: int) -> socket.socket:
    """A socket on loopback. Port 0 takes any that is free."""
    try:
        return socket.create_server((LOOPBACK, port))
    except OSError as error:
        raise ConfigError(
            f"Port {port} cannot be used: {os.strerror(error.errno or 0)}. Choose another with --port."
        ) from None


def address_of(listener: socket.socket, guard: Guard, role: Role) -> str:
    """Whoever has it can act in that role."""
    return f"http://{LOOPBACK}:{listener.getsockname()[1]}{PATHS[role]}?token={guard.tokens[role]}"


def create_server(batches: Batches, guard: Guard) -> uvicorn.Server:
    """Its `run([socket])` serves until Ctrl-C."""
    config = uvicorn.Config(
        create_app(batches, guard),
        log_level="warning",
        lifespan="off",
        ws="none",
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=5,
    )
    return uvicorn.Server(config)
