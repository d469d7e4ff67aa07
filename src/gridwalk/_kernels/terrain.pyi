from collections.abc import Iterable

from gridwalk.model.arrays import AnyArray

class Terrain:
    def __init__(
        self,
        passable: AnyArray,
        cost: AnyArray | None,
        moves: Iterable[tuple[int, int, float, bool]],
    ) -> None: ...
