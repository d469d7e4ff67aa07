from gridwalk._kernels.marks import MarkingSearch
from gridwalk._kernels.terrain import Terrain
from gridwalk.model.arrays import AnyArray

class WaveSearch(MarkingSearch):
    def __init__(self, terrain: Terrain, costs: AnyArray | None, highest: int) -> None: ...
