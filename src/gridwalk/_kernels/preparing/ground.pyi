from typing import Any

from gridwalk._kernels.preparing.bit_map import BitMap
from gridwalk.model.arguments import Shape
from gridwalk.model.arrays import AnyArray, Mask
from gridwalk.model.moves import Moves

class Ground:
    shape: Shape
    are_integers: bool
    lowest: float
    highest: float
    cheapest: int
    dearest: int
    has_one_cost: bool
    usual: float
    typical: float
    calm_share: float
    has_corridors: bool
    is_near_lowest: bool
    known: dict[str, Any]
    def __init__(
        self,
        passable: AnyArray,
        cost: AnyArray | None = None,
        extremes: tuple[int, int] | None = None,
    ) -> None: ...
    def arrays(self) -> tuple[Mask, Mask, AnyArray | None]: ...
    @property
    def ceiling(self) -> float: ...
    def has_whole_costs(self) -> bool: ...
    def bit_map(self) -> BitMap: ...
    def odd_cells(self) -> BitMap: ...

def plain_ground(passable: object, cost: object, moves: Moves) -> Ground | None: ...
def copied_ground(passable: Mask, cost: AnyArray | None) -> Ground: ...
