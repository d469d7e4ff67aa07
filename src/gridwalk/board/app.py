"""The web application: the page, and the handlers under `/api/`."""

import mimetypes
from collections.abc import Awaitable, Callable
from pathlib import Path

from fastapi import FastAPI, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from gridwalk.board.files import describe_map
from gridwalk.board.guard import Guard, error_reply
from gridwalk.board.handlers import HANDLERS, handle
from gridwalk.formats.map import Map


def create_app(opened: Map | None = None) -> FastAPI:
    """`opened` is the map named on the command line."""
    # FastAPI's own documentation pages would load scripts from the network.
    app = FastAPI(openapi_url=None, docs_url=None, redoc_url=None)
    described = None if opened is None else describe_map(opened)

    @app.get("/api/opened")
    def opened_map() -> JSONResponse:
        return JSONResponse(described)

    for route in HANDLERS:
        app.add_api_route(f"/api/{route}", _endpoint(route), methods=["POST"], name=route)
    for kind in (HTTPException, ClientDisconnect):
        app.add_exception_handler(kind, _explain)
    # Windows may take the type from its registry, and browsers refuse modules of any other.
    mimetypes.add_type("text/javascript", ".js")
    app.mount("/", StaticFiles(directory=Path(__file__).with_name("page"), html=True))
    app.add_middleware(Guard)
    return app


def _endpoint(route: str) -> Callable[[Request], Awaitable[JSONResponse]]:
    def respond(body: bytes, parameters: dict[str, str]) -> JSONResponse:
        reply = handle(route, body, parameters)
        return JSONResponse(reply.content, reply.status)

    async def endpoint(request: Request) -> JSONResponse:
        parameters = {**request.query_params, **request.path_params}
        return await run_in_threadpool(respond, await request.body(), parameters)

    return endpoint


def _explain(request: Request, error: Exception) -> JSONResponse:
    if isinstance(error, HTTPException):
        return error_reply(error.status_code, error.detail)
    return error_reply(400, "the request was cut short")
