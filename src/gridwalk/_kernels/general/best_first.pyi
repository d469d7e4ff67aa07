from gridwalk._kernels.shared.marks import MarkingSearch
from gridwalk.model.arrays import Cells, Floats, Integers

class BestFirstSearch(MarkingSearch):
    def fill_few(
        self, sources: Cells, initial: Floats | None, limit: float
    ) -> tuple[Integers, Integers, Floats, Floats] | None: ...
