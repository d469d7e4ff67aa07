from gridwalk._kernels.preparing.bit_map import BitMap
from gridwalk._kernels.shared.search import Search
from gridwalk._kernels.shared.terrain import Terrain
from gridwalk.model.arrays import Cells, Floats, Mask

class AnyAngleSearch(Search):
    @property
    def is_guided(self) -> bool: ...
    def __init__(self, terrain: Terrain, bit_map: BitMap, height: float, width: float) -> None: ...
    def line(
        self, start_row: int, start_col: int, goal_row: int, goal_col: int
    ) -> tuple[Floats, float] | None: ...
    def line_from_any(
        self, starts: Cells, goal_row: int, goal_col: int
    ) -> tuple[Floats, float] | None: ...

def can_see(passable: Mask, row: int, col: int, to_row: int, to_col: int) -> bool: ...
