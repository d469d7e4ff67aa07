from collections.abc import Iterator

from gridwalk._kernels.search import Search
from gridwalk._kernels.terrain import Terrain
from gridwalk.model.arrays import Cells

OPEN_CELL: int
BLOCKED_CELL: int

class ChangeSearch(Search):
    def __init__(self, terrain: Terrain, goal_row: int, goal_col: int) -> None: ...
    def least_steps(self, row: int, col: int) -> int: ...
    def plans(
        self, row: int, col: int, most_changes: int, most_steps: int, steps_first: bool
    ) -> Iterator[Cells]: ...
