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
from glotforge.tasks.readability.annotation.guard import HEADERS, Guard
from glotforge.util.errors import ConfigError, GlotforgeError
from glotforge.util.progress import notice

LOOPBACK = "127.0.0.1"
PAGE = Path(__file__).with_name("page")
FILES = {
    "/": ("index.html", "text/html"),
    "/page.css": ("page.css", "text/css"),
    "/page.js": ("page.js", "text/javascript"),
    "/cards.js": ("cards.js", "text/javascript"),
}

Handler = Callable[[Request], Awaitable[Response]]


class _Asking(Section):
    model_config = ConfigDict(strict=True)

    rater: str
    number: int | None = None


class _Submission(_Asking):
    number: int
    ratings: list[tuple[str, str]]


def create_app(batches: Batches, guard: Guard) -> Starlette:
    """The page's files, and the two calls that its script makes."""

    async def file(request: Request) -> Response:
        if request.scope["path"] == "/":
            guard.check_token(request.query_params.get("token", ""))
        name, media_type = FILES[request.scope["path"]]
        return Response((PAGE / name).read_bytes(), media_type=media_type)

    async def batch(request: Request) -> Response:
        asked = _Asking.model_validate_json(await guard.body_of(request))
        return JSONResponse(await run_in_threadpool(batches.view, asked.rater, asked.number))

    async def submit(request: Request) -> Response:
        sent = _Submission.model_validate_json(await guard.body_of(request))
        await run_in_threadpool(batches.submit, sent.rater, sent.number, sent.ratings)
        return JSONResponse(await run_in_threadpool(batches.view, sent.rater))

    routes = [
        *((path, file, "GET") for path in FILES),
        ("/api/batch", batch, "POST"),
        ("/api/submit", submit, "POST"),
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


def address_of(listener: socket.socket, guard: Guard) -> str:
    """Whoever has it can read the sentences and rate them."""
    return f"http://{LOOPBACK}:{listener.getsockname()[1]}/?token={guard.token}"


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
