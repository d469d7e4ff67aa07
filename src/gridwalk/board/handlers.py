"""The board's routes, as plain functions from a payload to a reply. They need no server."""

import json
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeVar

from pydantic import BaseModel, ValidationError

from gridwalk.board import files, maze, puzzles
from gridwalk.board.words import as_control
from gridwalk.model.errors import InputError, worded

_Asked = TypeVar("_Asked", bound=BaseModel)

# It takes a request's body, and the parameters from its path and query.
Handler = Callable[[bytes, Mapping[str, str]], dict[str, object]]


class Reply(NamedTuple):
    status: int
    content: dict[str, object]


def _taking(kind: type[_Asked], answer: Callable[[_Asked], dict[str, object]]) -> Handler:
    return lambda body, _: answer(kind.model_validate(_parsed(body)))


HANDLERS: dict[str, Handler] = {
    "maze": _taking(maze.MazeQuestion, maze.solve_maze),
    "generate": _taking(maze.MazeOrder, maze.generate_maze),
    "knight": _taking(puzzles.KnightQuestion, puzzles.solve_knight),
    "coin": _taking(puzzles.CoinQuestion, puzzles.solve_coin),
    "city": _taking(puzzles.CityQuestion, puzzles.solve_city),
    "pyramid": _taking(puzzles.PyramidQuestion, puzzles.solve_pyramid),
    "read/{tab}": lambda body, given: files.read_judge_input(given["tab"], body),
    "write/{tab}": lambda body, given: files.write_judge_input(
        given["tab"], files.JudgeCase.model_validate(_parsed(body))
    ),
    "map": lambda body, given: files.read_map_file(body, files.MapOptions.model_validate(given)),
}


def handle(route: str, body: bytes, parameters: Mapping[str, str]) -> Reply:
    try:
        return Reply(200, HANDLERS[route](body, parameters))
    except ValidationError as error:
        first = error.errors()[0]
        field = ".".join(map(str, first["loc"])) or "the request"
        return refusal(422, f"{field}: {first['msg']}")
    except _NotJson:
        return refusal(422, "the request is not valid JSON")
    except InputError as error:
        reply = refusal(400, worded(error, as_control))
        if error.remedy is not None:
            options = (part for each in error.remedy.options for part in each.parts or [each])
            reply.content["options"] = sorted({option.name for option in options})
        return reply
    except MemoryError:
        return refusal(413, "this board needs more memory than is available")


def refusal(status: int, cause: str) -> Reply:
    return Reply(status, {"error": cause.encode(errors="replace").decode()})


class _NotJson(Exception):
    pass


def _parsed(body: bytes) -> Any:
    try:
        return json.loads(body)
    except (ValueError, RecursionError):
        raise _NotJson from None
