"""What a picture shows, and the scene for each kind of answer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from gridwalk.model.arguments import Cell, Shape
from gridwalk.model.arrays import AnyArray, Bytes, Cells, Floats, Mask
from gridwalk.model.arrows import Arrows
from gridwalk.model.grid import Grid
from gridwalk.model.words import amount, counted
from gridwalk.solvers.answer import Answer, Trip
from gridwalk.solvers.changes import NoPlan, Plan
from gridwalk.solvers.cheapest import NoRoute, Route
from gridwalk.solvers.field import Field
from gridwalk.solvers.knight import NoTour, Tour


@dataclass(frozen=True)
class Scene:
    """Layers over a board, bottom first, and lines of text that go with it."""

    shape: Shape
    notes: Sequence[str] = ()
    picture: Bytes | None = None
    walls: Mask | None = None
    cost: AnyArray | None = None
    heat: Floats | None = None
    arrows: Arrows | None = None
    is_chessboard: bool = False
    reached: Mask | None = None
    # The new letter of each changed cell.
    changes: Mapping[Cell, str] = field(default_factory=dict)
    path: Cells | None = None
    start: Cell | None = None
    goal: Cell | None = None
    nearest: Cell | None = None
    # False where the answer is its own picture in a terminal.
    prints_cells: bool = True

    def noting(self, *notes: str) -> "Scene":
        return replace(self, notes=[*self.notes, *notes])


def scene_of(answer: Answer) -> Scene:
    match answer:
        case Route():
            note = f"Route from {answer._trip.start} to {answer._trip.goal}: {measures(answer)}."
            return replace(_trip_scene(answer._trip), path=answer.cells, notes=[note])
        case NoRoute():
            reached = answer._reached()
            notes = [f"No route: {answer.reason}."]
            if answer.nearest is not None:
                count = counted(int(np.count_nonzero(reached)), "cell")
                notes.append(
                    f"{count} can be reached. The nearest to the goal is {answer.nearest}."
                )
            scene = _trip_scene(answer._trip)
            return replace(scene, reached=reached, nearest=answer.nearest, notes=notes)
        case Plan():
            changes = {change.cell: change.new for change in answer.changes}
            scene = replace(
                _trip_scene(answer.route._trip), path=answer.route.cells, changes=changes
            )
            return scene.noting(*_plan_notes(answer))
        case NoPlan():
            return _trip_scene(answer._trip).noting(f"No plan: {answer.reason}.")
        case Field():
            grid = answer._spread.grid
            return Scene(grid.shape, walls=~grid.passable, heat=answer.cost)
        case Tour():
            kind = "A closed" if answer.closed else "An open"
            note = f"{kind} tour of {counted(len(answer.cells), 'square')} from {answer._start}."
            start, cells = answer._start, answer.cells
            return Scene(answer._shape, [note], is_chessboard=True, path=cells, start=start)
        case NoTour():
            note = f"No tour: {answer.reason}."
            return Scene(answer._shape, [note], is_chessboard=True, start=answer._start)
    raise TypeError(f"no picture for {answer!r}")


def measures(route: Route) -> str:
    cost = "" if route.cost == route.steps else f", cost {amount(route.cost)}"
    return f"{counted(route.steps, 'step')}{cost}, {counted(route.turns, 'turn')}"


def tradeoff_table(plans: Sequence[Plan], chosen: Plan | NoPlan) -> list[str]:
    """Changes against time, with the chosen plan's row marked. A long table keeps its ends."""
    counts = [(len(plan.changes), plan.route.steps) for plan in plans]
    picked = (len(chosen.changes), chosen.route.steps) if chosen else None
    lines = ["changes   steps"]
    for index, count in enumerate(counts):
        if count == picked or min(index, len(counts) - 1 - index) < 8:
            lines.append(f"{count[0]:>7} {count[1]:>7}{'  <- the answer' * (count == picked)}")
        elif not lines[-1].endswith("..."):
            lines.append("    ...")
    return lines


def _trip_scene(trip: Trip) -> Scene:
    board = trip.board
    scene = Scene(board.shape, start=trip.start, goal=trip.goal)
    if isinstance(board, Grid):
        return replace(scene, walls=~board.passable, cost=board._cost)
    return replace(scene, arrows=board)


def _plan_notes(plan: Plan) -> list[str]:
    turns_arrows = isinstance(plan.route._trip.board, Arrows)
    changed = counted(len(plan.changes), "arrow" if turns_arrows else "wall")
    verb = "Turn" if turns_arrows else "Open"
    notes = [
        f"{verb} {changed} to reach {plan.route._trip.goal} in {counted(plan.route.steps, 'step')}."
    ]
    named = [
        f"{cell} {old} to {new}" if turns_arrows else str(cell)
        for cell, old, new in plan.changes[:100]
    ]
    if len(plan.changes) > len(named):
        named.append(f"and {len(plan.changes) - len(named):,} more")
    return [*notes, f"{verb}: {', '.join(named)}."] if named else notes
