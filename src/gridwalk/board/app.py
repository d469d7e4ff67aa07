"""The web application: the routes, the page, and one shape for every error."""

import mimetypes
from pathlib import Path

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from gridwalk.board import files, maze, puzzles
from gridwalk.board.guard import Guard, error_reply
from gridwalk.formats.map import Map
from gridwalk.model.errors import InputError


def create_app(opened: Map | None = None) -> FastAPI:
    """`opened` is the map named on the command line."""
    # FastAPI's own documentation pages would load scripts from the network.
    app = FastAPI(openapi_url=None, docs_url=None, redoc_url=None)
    described = None if opened is None else files.describe_map(opened)

    @app.get("/api/opened")
    def opened_map() -> JSONResponse:
        return JSONResponse(described)

    for module in (maze, puzzles, files):
        app.include_router(module.router, prefix="/api")
    for kind in (InputError, RequestValidationError, HTTPException, MemoryError, ClientDisconnect):
        app.add_exception_handler(kind, _explain)
    # Windows may take the type from its registry, and browsers refuse modules of any other.
    mimetypes.add_type("text/javascript", ".js")
    app.mount("/", StaticFiles(directory=Path(__file__).with_name("page"), html=True))
    app.add_middleware(Guard)
    return app


def _explain(request: Request, error: Exception) -> JSONResponse:
    match error:
        case RequestValidationError():
            first = error.errors()[0]
            field = ".".join(map(str, first["loc"][1:])) or "the request"
            return error_reply(422, f"{field}: {first['msg']}")
        case HTTPException():
            return error_reply(error.status_code, error.detail)
        case MemoryError():
            return error_reply(413, "this board needs more memory than is available")
    return error_reply(400, str(error))
