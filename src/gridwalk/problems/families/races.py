"""Problems in which a runner must stay ahead of something that spreads, such as fire."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

import numpy as np

import gridwalk as gw
from gridwalk.maps.patterns import any_cell, clear, noise, quick_maze, winding
from gridwalk.model.arrays import AnyArray, Floats, Mask
from gridwalk.model.words import counted
from gridwalk.problems.case import Case, on_edges
from gridwalk.problems.families.boards import board_mistakes, distances_from, fails_only
from gridwalk.problems.mistakes import Mistake, Variant, prints
from gridwalk.problems.problem import BLOW_UP_SIDES, Problem
from gridwalk.render.scene import MOST_TEXTS, Scene, as_texts

# Some public solutions spread each fire in turn, as far as it improves the times. They would time
# out on a larger board with many fires.
_CROWD_SIDE = 150


class RaceProblem(Problem):
    """The runner must enter each cell before the fire. The race ends one move after an exit."""

    # How the board writes them.
    floor, wall, fire, runner = ".", "#", "*", "@"
    # What spreads, and what to print if there is no escape.
    threat, caught = "fire", "IMPOSSIBLE"
    last_move = "The last move makes {:,}."

    def exits(self, case: Case) -> Mask:
        """The cells from which one more move ends the race."""
        return on_edges(case.shape)

    def ground(self, case: Case) -> Mask:
        """The cells that the fire and the runner can both cross."""
        return case.where(self.floor, self.fire, self.runner)

    def danger(self, case: Case, ground: Mask | None = None, fires: Mask | None = None) -> Floats:
        """When the fire reaches each cell. A mistake gives it other ground, or other fires."""
        ground = self.ground(case) if ground is None else ground
        return distances_from(self.grid(ground), case.where(self.fire) if fires is None else fires)

    def escape(self, case: Case, danger: Floats, exits: Mask) -> gw.Route | None:
        """Fire that meets a shortest route can follow it, so only the route's end needs testing."""
        field = self.run(case)
        is_safe = (field.cost < danger) | (field.cost == 0)
        if not len(ends := np.flatnonzero(exits & is_safe)):
            return None
        best = int(ends[field.cost.flat[ends].argmin()])
        return field.route(divmod(best, case.shape[1])) or None

    def result(self, case: Case, danger: Floats, exits: Mask | None = None) -> int | str:
        way = self.escape(case, danger, self.exits(case) if exits is None else exits)
        return way.steps + 1 if way else self.caught

    def answer(self, case: Case) -> Any:
        return self.result(case, self.danger(case))

    def explain(self, case: Case) -> Scene:
        danger, start = self.danger(case), case.find(self.runner)
        fires = np.argwhere(case.where(self.fire))[:MOST_TEXTS].tolist()
        signs = dict.fromkeys(map(tuple, fires), self.fire)
        signs |= {case.find(mark): str(mark) for mark in self.input.test.boards[0].marks}
        scene = Scene(case.shape, walls=case.where(self.wall), signs=signs, start=start)
        if np.isfinite(danger).any():
            scene = replace(scene, heat=danger, texts=as_texts(danger))
            scene = scene.noting(f"A cell's number or shade is when the {self.threat} reaches it.")
        if way := self.escape(case, danger, self.exits(case)):
            return replace(scene, path=way.cells).noting(
                f"{self.runner} reaches {tuple(way.cells[-1].tolist())} safely in "
                f"{counted(way.steps, 'move')}. {self.last_move.format(way.steps + 1)}"
            )
        safe = self.run(case).cost < danger
        return replace(scene, reached=safe).noting(
            f"{self.runner} can reach {counted(int(safe.sum()), 'cell')} safely, and there is no "
            f"way out from there: {self.caught}."
        )

    def adjust(self, case: Case, rng: Random) -> Case:
        """Few fires and few exits, so that the race to each exit matters."""
        shape, start = case.shape, case.find(self.runner)
        board = np.where(case.where(self.wall), self.wall, self.floor)
        if min(shape) > 2 and rng.random() < 0.9:
            start = rng.randint(1, shape[0] - 2), rng.randint(1, shape[1] - 2)
            if rng.random() < 0.7:
                board[border := on_edges(shape)] = self.wall
                doors = rng.sample(np.flatnonzero(border).tolist(), rng.randint(1, 3))
                board.flat[doors] = self.floor
        return Case(board=self.with_fires(board, rng)).with_cell(start, self.runner)

    def with_fires(self, board: AnyArray, rng: Random) -> AnyArray:
        count = rng.choice([0, 1, 1, 1, 2, 2, 3, max(board.shape)])
        for _ in range(count if board.size <= _CROWD_SIDE**2 else min(count, 1)):
            board[any_cell(rng, board.shape)] = self.fire
        return board

    def chase(self, walls: Mask) -> Case:
        """A room with the fire just behind the runner, and the way out in the far corner."""
        board = np.where(np.pad(walls, 1, constant_values=True), self.wall, self.floor)
        board[0, 1], board[1, 1], board[-2:, -2] = self.fire, self.runner, self.floor
        return Case(board=board)

    def special_cases(self, rng: Random) -> Iterator[Case | None]:
        most = self.largest
        tests = [self.chase(clear(rng, (side, side))) for side in BLOW_UP_SIDES]
        for side in 5, 7, 9, 11, 15, 21, 31, 47:
            tests += [
                self.chase(pattern(rng, (side, side - 2))) for pattern in (winding, quick_maze)
            ]
        tests += [self.chase(pattern(rng, (most - 2, most - 2))) for pattern in (clear, winding)]
        # A whole search from each fire in turn is too slow for so many.
        side = min(most, _CROWD_SIDE) - 2
        crowd = self.chase(clear(rng, (side, side)))
        is_lit = crowd.where(self.floor) & (noise(rng, crowd.shape) < 8)
        tests.append(Case(board=np.where(is_lit, self.fire, crowd.board)))
        yield from (
            test if self.input.test is self.input else Case(tests=(test,)) for test in tests
        )
        yield from (self.generate(rng, shape) for shape in ((1, most), (most, 1)))

    def mistakes(self) -> Sequence[Mistake]:
        threat, runner = self.threat, self.runner

        def unreached_as_zero(*blocked: str) -> Variant:
            def danger(case: Case) -> Floats:
                times = self.danger(case, self.ground(case) & ~case.where(*blocked))
                return np.where(np.isinf(times), 0, times)

            return self.fleeing(danger)

        def one_less(case: Case) -> int | str:
            return time - 1 if isinstance(time := self.answer(case), int) else time

        return [
            Mistake(
                f"lets {runner} enter a cell at the same time as the {threat}, but {runner} must "
                "be there first",
                [self.fleeing(lambda case: self.danger(case) + 1)],
            ),
            Mistake(
                f"spreads the {threat} through walls",
                [
                    self.fleeing(
                        lambda case: self.danger(case, self.ground(case) | case.where(self.wall))
                    )
                ],
            ),
            Mistake(
                f"treats a cell that the {threat} never reaches as unsafe, but there may be no "
                f"{threat}, or walls may hold it back",
                [unreached_as_zero(), unreached_as_zero(runner)],
            ),
            Mistake(
                f"spreads the {threat} from one cell, but it starts from every {self.fire}",
                self.one_fire(),
            ),
            Mistake("counts one move too few", [prints(one_less)]),
            *self.own_mistakes(),
            fails_only(f"when there is no {threat}", lambda case: not case.where(self.fire).any()),
            *board_mistakes(self),
        ]

    def own_mistakes(self) -> Sequence[Mistake]:
        """Those that depend on where the exits are."""

        def after_a_move(case: Case) -> int | str:
            return self.result(case, self.danger(case), self.exits(case) & ~case.where(self.runner))

        sentence = f"misses that {self.runner} may start on the border, and leave in one move"
        return [Mistake(sentence, [prints(after_a_move)])]

    def fleeing(self, danger: Callable[[Case], Floats]) -> Variant:
        """The variant that is right by its own idea of when the fire comes."""
        return prints(lambda case: self.result(case, danger(case)))

    def one_fire(self) -> list[Variant]:
        """The variants that keep only the last fire in reading order, or the first."""

        def danger(case: Case, kept: slice) -> Floats:
            fires = np.zeros(case.shape, bool)
            fires.flat[np.flatnonzero(case.where(self.fire))[kept]] = True
            return self.danger(case, fires=fires)

        return [self.fleeing(partial(danger, kept=kept)) for kept in (slice(-1, None), slice(1))]

    def run(self, case: Case) -> gw.Field:
        return gw.distances(self.grid(case.where(self.floor, self.runner)), case.find(self.runner))
