from gridwalk._kernels.marks import MarkingSearch
from gridwalk.model.arrays import Cells, Floats

class WaveSearch(MarkingSearch):
    def fill(self, sources: Cells, labels: Floats, limit: float, inward: bool) -> None: ...
