"""`gridwalk route`."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import click
import numpy as np

from gridwalk.cli import options, output
from gridwalk.formats.loading import load
from gridwalk.formats.map import Frame, Map
from gridwalk.formats.source import naming
from gridwalk.model.arguments import Cell, as_cell
from gridwalk.model.arrays import corners
from gridwalk.model.errors import InputError
from gridwalk.model.grid import Grid
from gridwalk.model.moves import EIGHT, PRESETS
from gridwalk.render.scene import scene_of
from gridwalk.solvers.changes import NoPlan, Plan, fewest_changes, fewest_steps
from gridwalk.solvers.cheapest import NoRoute, Route
from gridwalk.solvers.clearance import with_clearance
from gridwalk.solvers.route import route

Point = tuple[float, float]

_POINT = options.Pair("X,Y", float)


@click.command("route")
@click.argument("file", metavar="MAP", type=options.FILE)
@click.option("--from", "start", type=options.CELL, help="The start, if not the map's own.")
@click.option("--to", "goal", type=options.CELL, help="The goal, if not the map's own.")
@click.option("--from-xy", "start_xy", type=_POINT, help="The start in metres, on a ROS map.")
@click.option("--to-xy", "goal_xy", type=_POINT, help="The goal in metres, on a ROS map.")
@click.option(
    "--moves",
    type=click.Choice(list(PRESETS), case_sensitive=False),
    help="By default eight on Moving AI and ROS maps, and four on the rest.",
)
@click.option("--wall", metavar="CHARS", help="More characters that mean a wall.")
@click.option("--invert", is_flag=True, help="The picture has light walls on a dark ground.")
@click.option("--allow-unknown", is_flag=True, help="Cross a ROS map's unknown space.")
@click.option("--break", "breaks", type=click.IntRange(0), metavar="K", help="Open up to K walls.")
@click.option("--fewest-turns", is_flag=True, help="Of the cheapest routes, take the straightest.")
@click.option(
    "--radius",
    type=options.Amount(0),
    metavar="X",
    help="Keep this far from walls: metres on a ROS map, cells elsewhere.",
)
@options.json_option
@options.picture_option
def command(
    file: Path,
    start: Cell | None,
    goal: Cell | None,
    start_xy: Point | None,
    goal_xy: Point | None,
    moves: str | None,
    wall: str | None,
    invert: bool,
    allow_unknown: bool,
    breaks: int | None,
    fewest_turns: bool,
    radius: float | None,
    as_json: bool,
    picture: Path | None,
) -> int:
    """Find the cheapest route on a map.

    MAP is a text map, a cost matrix, a maze picture, a Moving AI .map or a ROS .yaml.
    """
    if breaks is not None and (fewest_turns or radius):
        other = "--fewest-turns" if fewest_turns else "--radius"
        raise InputError(f"--break and {other} cannot be used together")
    found = load(
        file, moves=PRESETS.get(moves or ""), wall=wall, invert=invert, allow_unknown=allow_unknown
    )
    output.check_picture(picture, [file, found._picture_file])
    start = _end(found, "--from", start, start_xy) or found.start
    goal = _end(found, "--to", goal, goal_xy) or found.goal
    if start is None or goal is None:
        in_metres = ", or --from-xy and --to-xy" if found.frame else ""
        raise InputError(f"{file}: {found._why_no_ends}: give --from and --to{in_metres}")

    grid = found.grid if radius is None else _with_radius(found, radius)
    answer: Route | NoRoute | Plan | NoPlan
    if breaks is None:
        answer = route(grid, start, goal, fewest_turns=fewest_turns)
    else:
        answer = _breaking(grid, start, goal, breaks)
    if isinstance(answer, NoRoute) and (why := _why_shut(found, grid, start, goal, radius)):
        answer = replace(answer, reason=why)

    if picture is not None or not as_json:
        scene = replace(scene_of(answer), picture=found._picture)
        output.save_picture(picture, scene, with_notes=False)
    facts = _facts(answer, found.frame)
    if as_json:
        output.print_json(facts)
    else:
        output.show(scene.noting(*_metre_notes(facts)))
    return 0 if answer else 1


def _end(found: Map, flag: str, cell: Cell | None, point: Point | None) -> Cell | None:
    if point is not None:
        if cell is not None or found.frame is None:
            raise InputError(f"{flag}-xy is for a ROS map, in place of {flag}")
        with naming(f"{flag}-xy"):
            return found.frame.to_cell(*point)
    if cell is not None:
        cell = as_cell(cell, found.grid.shape, flag)
        if found._margin is not None and found._margin[cell]:
            raise InputError(f"{flag} {cell} is in the margin: give a cell within the outer wall")
    return cell


def _with_radius(found: Map, radius: float) -> Grid:
    if found.frame is not None:
        # 0.15 m at 0.05 m a cell is 3 cells, not 2.9999999999999996.
        radius = round(radius / found.frame.resolution, 9)
    if found._margin is None:
        return with_clearance(found.grid, radius)
    # A maze's margin is out of bounds, but it is no wall to keep away from.
    clear = with_clearance(Grid(found.grid.passable | found._margin), radius)
    return Grid(clear.passable & ~found._margin, moves=found.grid.moves)


def _why_shut(found: Map, grid: Grid, start: Cell, goal: Cell, radius: float | None) -> str | None:
    """The engine calls every shut end a wall, even where the file shows none."""
    for name, end in ("start", start), ("goal", goal):
        if grid.passable[end]:
            continue
        if found.grid.passable[end]:
            unit = " m" if found.frame else ""
            return f"the {name} {end} is within the radius, {radius:g}{unit}, of a blocked cell"
        if found._unknown is not None and found._unknown[end]:
            return f"the {name} {end} is in unknown space, which --allow-unknown opens"
        break
    return None


def _breaking(grid: Grid, start: Cell, goal: Cell, breaks: int) -> Plan | NoPlan:
    if grid.cost is not None:
        raise InputError("--break counts steps, so it cannot be used on a map with costs")
    if grid.moves == EIGHT:
        raise InputError("--break counts steps, so add --moves four or --moves king")
    if plan := fewest_steps(grid, start, goal, breaks):
        return plan
    least = fewest_changes(grid, start, goal)
    if not least:
        return least
    reason = f"the fewest walls that a route opens is {len(least.changes)}, and --break is {breaks}"
    return NoPlan(reason, least.route._trip, None)


def _facts(answer: Route | NoRoute | Plan | NoPlan, frame: Frame | None) -> dict[str, Any]:
    if isinstance(answer, NoRoute | NoPlan):
        return {"found": False, "reason": answer.reason}
    way = answer.route if isinstance(answer, Plan) else answer
    facts = {
        "found": True,
        "steps": way.steps,
        "cost": way.cost,
        "turns": way.turns,
        "cells": way.cells,
    }
    if isinstance(answer, Plan):
        facts["opened"] = [change.cell for change in answer.changes]
    if frame is not None:
        facts["metres"] = float(np.hypot(*np.diff(way.cells, axis=0).T).sum() * frame.resolution)
        facts["waypoints"] = [
            np.round(frame.to_xy(cell), 6).tolist() for cell in corners(way.cells)
        ]
    return facts


def _metre_notes(facts: dict[str, Any]) -> list[str]:
    if "metres" not in facts:
        return []
    points = " ".join(f"{x:.3f},{y:.3f}" for x, y in facts["waypoints"])
    return [f"Length: {facts['metres']:.4f} m", f"Waypoints (x,y in metres): {points}"]
