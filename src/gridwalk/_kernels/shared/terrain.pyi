from collections.abc import Mapping, Sequence

from gridwalk._kernels.preparing.ground import Ground
from gridwalk.model.arrays import AnyArray, Cells, Floats, Mask

class Terrain:
    spare_marks: list[AnyArray]
    def __init__(
        self,
        ground: Ground,
        moves: Sequence[tuple[int, int, int, float, bool]],
        inward: bool = False,
        rules: Sequence[str] = (),
        exits: Mapping[tuple[int, ...], tuple[Mask, Floats | None]] | None = None,
        links: tuple[Cells, Cells, Floats] | None = None,
        slopes: tuple[AnyArray, Floats] | None = None,
    ) -> None: ...
    def step_costs(self, walk: Cells) -> Floats: ...
