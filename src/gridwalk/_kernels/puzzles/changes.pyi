from collections.abc import Iterator

from gridwalk._kernels.shared.search import Search
from gridwalk._kernels.shared.terrain import Terrain
from gridwalk.model.arrays import Cells

OPEN_CELL: int
BLOCKED_CELL: int

class ChangeSearch(Search):
    budget: int
    def __init__(self, terrain: Terrain, goal_row: int, goal_col: int) -> None: ...
    def least_steps(self, row: int, col: int) -> int: ...
    def plans(
        self, row: int, col: int, most_changes: int, heaviest: int, budget: int
    ) -> Iterator[tuple[int, Cells]]: ...
    def fewest_steps(self, row: int, col: int, most_changes: int) -> int: ...
    def attempt(
        self, row: int, col: int, most_changes: int, most_steps: int, budget: int
    ) -> tuple[Cells | None, int]: ...
    def weigh(
        self, row: int, col: int, per_change: int, per_step: int, modulus: int = 0
    ) -> list[int]: ...
    def lightest(self, row: int, col: int, aim: int = 0) -> tuple[int, Cells]: ...
