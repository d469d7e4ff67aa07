from collections.abc import Sequence

from gridwalk.model.arrays import AnyArray, Cells, Floats

class Terrain:
    spare_marks: list[AnyArray]
    def __init__(
        self,
        passable: AnyArray,
        cost: AnyArray | None,
        moves: Sequence[tuple[int, int, float, bool]],
        inward: bool = False,
    ) -> None: ...
    def prices(self, walk: Cells) -> Floats: ...
