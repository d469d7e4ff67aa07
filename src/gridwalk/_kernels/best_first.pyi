from gridwalk._kernels.marks import MarkingSearch
from gridwalk._kernels.terrain import Terrain

class BestFirstSearch(MarkingSearch):
    def __init__(self, terrain: Terrain, far_weight: float = 0, near_weight: float = 0) -> None: ...
