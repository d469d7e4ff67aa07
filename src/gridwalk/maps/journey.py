"""A route on a loaded map, for the command line and the board: ends, radius, breaks and metres."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from gridwalk.formats.map import Map, reading_of
from gridwalk.formats.pictures.maze_warnings import SQUEEZES, listed_cells, on_the_way
from gridwalk.maps.checking import Barrier, cells_along, thinnest_barrier, way_round
from gridwalk.maps.named_ends import is_coloured, way_in, with_mark_opened
from gridwalk.model.arguments import Cell, as_cell
from gridwalk.model.arrays import AnyArray, Mask, corners
from gridwalk.model.errors import InputError, warn
from gridwalk.model.grid import Grid, grid_of, layers_of
from gridwalk.model.layers import StepCost, checked_step_cost
from gridwalk.model.moves import EIGHT
from gridwalk.model.remedies import Option, Remedy, Speller
from gridwalk.model.source import naming, placed
from gridwalk.model.walker import Walker
from gridwalk.render.facts import facts_of
from gridwalk.solvers.any_angle import Polyline, line_to_nearest
from gridwalk.solvers.changes import NoPlan, Plan, fewest_changes, fewest_steps
from gridwalk.solvers.cheapest import NoRoute, Route
from gridwalk.solvers.nearest import route_to_nearest
from gridwalk.solvers.preparing import with_clearance
from gridwalk.solvers.route import route

Point = tuple[float, float]
Outcome = Route | Polyline | NoRoute | Plan | NoPlan

_BREAKS, _ANY_ANGLE = Option("breaks"), Option("any_angle", True)
# In corridors' widths, from a coloured mark to the opening that it points out.
_FARTHEST_MARK = 4


class Journey:
    def __init__(self, found: Map, spell: Speller, name: str = "") -> None:
        """`spell` words the options that a reason names, and `name` is the map's in messages."""
        self._map, self._reading, self._spell, self._name = found, reading_of(found), spell, name
        # After `travel`: what blocks the way in a picture, and the cells that are worth a look.
        self.barrier: Barrier | None = None
        self.places: list[Cell] = []

    def ends(
        self, start: Cell | None, goal: Cell | None, start_xy: Point | None, goal_xy: Point | None
    ) -> tuple[Cell, Sequence[Cell]]:
        """Those given, as cells or in metres, and otherwise the map's own."""
        start = self._end("start", start, start_xy) or self._map.start
        goal = self._end("goal", goal, goal_xy)
        goals = self._map.goals if goal is None else [goal]
        if self._reading.opening is not None and (start is None) != (not goals):
            start, goals = start or self._reading.opening, goals or [self._reading.opening]
        if start is not None and goals:
            return start, goals
        sentence, options = "give {} and {}", [Option("start_cell"), Option("goal_cell")]
        if self._map.frame is not None:
            sentence += ", or {} and {}"
            options += [Option("start_xy"), Option("goal_xy")]
        if self._reading.may_be_inverted:
            sentence += "; light walls on a dark ground need {}"
            options.append(Option("invert", True))
        with naming(self._name):
            raise InputError(self._reading.why_no_ends, remedy=Remedy(sentence, *options))

    def travel(
        self,
        start: Cell,
        goals: Sequence[Cell],
        *,
        radius: float | None = None,
        breaks: int | None = None,
        fewest_turns: bool = False,
        step_cost: StepCost = "enter",
        any_angle: bool = False,
        turn_cost: float | None = None,
    ) -> Outcome:
        """To the nearest of the goals. It warns of a route that a misreading may have opened."""
        self._open_marks([start, *goals] if self._reading.photo is not None else [])
        walker = None if turn_cost is None else Walker.turning(turn_cost)
        if walker is not None:
            others = {"breaks": breaks is not None, "fewest_turns": fewest_turns}
            self._refuse_with(Option("turn_cost"), any_angle=any_angle, **others)
        if any_angle:
            self._refuse_with(_ANY_ANGLE, breaks=breaks is not None, fewest_turns=fewest_turns)
            self._refuse_costs(_ANY_ANGLE, "measures length")
        if breaks is not None:
            self._refuse_with(_BREAKS, fewest_turns=fewest_turns, radius=bool(radius))
            self._refuse_costs(_BREAKS, "counts steps")
            return self._checked(self._breaking(start, goals, breaks))
        ground = ground_at(self._map, start)
        grid = ground if radius is None else self._with_radius(ground, radius)
        if step_cost != grid.step_cost:
            layers = layers_of(grid)._replace(step_cost=checked_step_cost(step_cost))
            layers.check_exact()
            grid = grid_of(layers)
        answer: Route | Polyline | NoRoute
        if any_angle:
            answer = line_to_nearest(grid, start, goals)
        elif len(goals) == 1:
            answer = route(grid, start, goals[0], fewest_turns=fewest_turns, walker=walker)
        elif (answer := route_to_nearest(grid, start, goals, walker=walker)) and fewest_turns:
            answer = route(grid, start, answer.question.goal, fewest_turns=True)
        if not answer and (why := self._why_shut(ground, grid, start, goals, radius)):
            return replace(answer, reason=why)
        return self._checked(answer)

    def facts(self, answer: Outcome) -> dict[str, Any]:
        """Those of the answer, and on a robot's map its length and waypoints in metres."""
        facts, frame = facts_of(answer), self._map.frame
        if answer and frame is not None:
            points = facts["points"] if "points" in facts else corners(facts["cells"])
            facts["metres"] = length_in_metres(facts.get("cells", points), frame.resolution)
            facts["waypoints"] = np.round(frame.to_xy(points), 6).tolist()
        return facts

    def _checked(self, answer: Outcome) -> Outcome:
        found, reading = self._map, self._reading
        may_be_a_maze = found.frame is None and layers_of(found.grid).cost is None
        if not (answer and may_be_a_maze and len(found.grid.shape) == 2):
            return answer
        way = answer.route if isinstance(answer, Plan) else answer
        cells = way.cells if isinstance(way, Route) else cells_along(way.points)
        if (leaves := way_round(found.grid, cells, reading)) is not None:
            self._doubt("the route goes round the outside of the maze, from", [leaves])
        # The reader has already spoken of the way between the map's own ends.
        if (way.question.start, way.question.goal) != (found.start, found.goal):
            gaps = on_the_way(cells, reading.narrow_gaps, reading.corridor)
            self._doubt(f"the route {SQUEEZES}", gaps)
        return answer

    def _doubt(self, words: str, cells: list[Cell]) -> None:
        self.places += cells
        if cells:
            warn(placed(f"{words} {listed_cells(cells)}", self._name))

    @staticmethod
    def _refuse_with(option: Option, **others: bool) -> None:
        for other in filter(others.get, others):
            remedy = Remedy("{} and {} cannot be used together", option, Option(other))
            raise InputError(remedy=remedy)

    def _refuse_costs(self, option: Option, why: str) -> None:
        if layers_of(self._map.grid).cost is not None:
            sentence = f"{{}} {why}, so it cannot be used on a map with costs"
            raise InputError(remedy=Remedy(sentence, option))

    def _end(self, name: str, cell: Cell | None, point: Point | None) -> Cell | None:
        in_cells, in_metres = Option(f"{name}_cell"), Option(f"{name}_xy")
        if point is not None:
            if cell is not None or self._map.frame is None:
                remedy = Remedy("{} is for a ROS map, in place of {}", in_metres, in_cells)
                raise InputError(remedy=remedy)
            with naming(self._spell(in_metres)):
                return self._map.frame.to_cell(*point)
        if cell is not None:
            name = self._spell(in_cells)
            cell = as_cell(cell, self._map.grid.shape, name)
            margin = self._reading.margin
            if margin is not None and margin[cell] and not self._map.grid.passable[cell]:
                return self._from_the_margin(f"{name} {cell}", cell, margin)
        return cell

    def _from_the_margin(self, end: str, cell: Cell, margin: Mask) -> Cell:
        """An end that is just outside an opening, or in a coloured mark, stands for the opening."""
        (row, col), steps = way_in(self._map.grid, margin, cell)
        is_marked = self._map.start is not None and is_coloured(self._reading.photo, cell, margin)
        if steps <= self._reading.corridor * (_FARTHEST_MARK if is_marked else 1):
            warn(placed(f"{end} is outside the maze, so it is moved to {row},{col}", self._name))
            return row, col
        such_as = f", such as {row},{col}" if steps < np.inf else ""
        sentence = f"give a cell within the outer wall{such_as}, or if there is none, {{}}"
        raise InputError(f"{end} is in the margin", remedy=Remedy(sentence, Option("whole", True)))

    def _open_marks(self, ends: list[Cell]) -> None:
        for row, col in ends:
            grid = with_mark_opened(self._map.grid, self._reading, (row, col))
            if grid is not self._map.grid:
                self._map = replace(self._map, grid=grid)
                warn(placed(f"the coloured mark at {row},{col} is read as open cells", self._name))

    def _with_radius(self, grid: Grid, radius: float) -> Grid:
        frame, margin = self._map.frame, self._reading.margin
        if frame is not None:
            # 0.15 m at 0.05 m a cell is 3 cells, not 2.9999999999999996.
            radius = round(radius / frame.resolution, 9)
        if margin is None:
            return with_clearance(grid, radius)
        # A maze's margin is out of bounds, but it is no wall to keep away from.
        clear = with_clearance(Grid(grid.passable | margin), radius)
        return grid_of(layers_of(grid).narrowed(clear.passable & ~margin))

    def _why_shut(
        self, ground: Grid, grid: Grid, start: Cell, goals: Sequence[Cell], radius: float | None
    ) -> str | None:
        """The engine calls every shut cell a wall, even where the file shows none."""
        water, unknown = self._reading.water, self._reading.unknown
        unit = " m" if self._map.frame else ""
        too_near = f"within the radius, {radius or 0:g}{unit}, of a blocked cell"
        for name, end in ("start", start), ("goal", max(goals, key=grid.passable.__getitem__)):
            if grid.passable[end]:
                continue
            is_land = self._map.grid.passable[end]
            if water is not None and water[end] != water[start] and (water[end] or is_land):
                return "one end is in water and the other on land, and no move joins the two"
            if ground.passable[end]:
                return f"the {name} {end} is {too_near}"
            if unknown is not None and unknown[end]:
                option = self._spell(Option("allow_unknown", True))
                return f"the {name} {end} is in unknown space, which {option} opens"
            return None
        if radius and route_to_nearest(ground, start, goals):
            return f"every route passes {too_near}"
        if self._reading.corridor or self._reading.photo is not None:
            self.barrier = thinnest_barrier(ground, start, goals[0])
        if self.barrier is None:
            return None
        self.places += self.barrier.places
        return f"every dark stroke is read as a wall, and {self.barrier.words}"

    def _breaking(self, start: Cell, goals: Sequence[Cell], breaks: int) -> Plan | NoPlan:
        grid = self._map.grid
        if grid.moves == EIGHT:
            others = Option("moves", "four"), Option("moves", "king")
            raise InputError(
                remedy=Remedy("{} counts steps, so it needs {} or {}", _BREAKS, *others)
            )
        if plans := [plan for goal in goals if (plan := fewest_steps(grid, start, goal, breaks))]:
            return min(plans, key=lambda plan: (plan.route.steps, len(plan.changes)))
        least = min((fewest_changes(grid, start, goal) for goal in goals), key=_walls_opened)
        if not least:
            return least
        reason = (
            f"the fewest walls that a route opens is {len(least.changes)}, "
            f"and {self._spell(_BREAKS)} is {breaks}"
        )
        return NoPlan(reason, least.question._replace(max_changes=breaks))


def ground_at(found: Map, start: Cell) -> Grid:
    """The map's grid, or for a start in water, the water."""
    water = reading_of(found).water
    return Grid(water, moves=found.grid.moves) if water is not None and water[start] else found.grid


def _walls_opened(plan: Plan | NoPlan) -> float:
    return len(plan.changes) if plan else np.inf


def length_in_metres(points: AnyArray, resolution: float) -> float:
    return float(np.hypot(*np.diff(points, axis=0).T).sum() * resolution)
