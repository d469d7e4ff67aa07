from collections.abc import Callable

from gridwalk._kernels.general.best_first import BestFirstSearch
from gridwalk._kernels.shared.terrain import Terrain

class BucketSearch(BestFirstSearch):
    def __init__(
        self,
        terrain: Terrain,
        lengths: tuple[float, ...] | None,
        step: float,
        make_inward: Callable[[], BucketSearch] | None = None,
    ) -> None: ...
