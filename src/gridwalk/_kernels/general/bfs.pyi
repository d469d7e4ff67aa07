from gridwalk._kernels.shared.marks import MarkingSearch
from gridwalk._kernels.shared.terrain import Terrain

class BreadthFirstSearch(MarkingSearch):
    def __init__(self, terrain: Terrain, counts_costs: bool) -> None: ...
