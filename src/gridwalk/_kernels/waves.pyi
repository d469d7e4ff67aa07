from gridwalk._kernels.marks import MarkingSearch
from gridwalk.model.arrays import Cells, Floats

class WaveSearch(MarkingSearch):
    def fill(self, sources: Cells, limit: float, inward: bool) -> Floats: ...
