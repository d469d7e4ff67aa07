from gridwalk._kernels.bit_map import BitMap
from gridwalk._kernels.search import Search
from gridwalk._kernels.terrain import Terrain

class JumpPointSearch(Search):
    def __init__(
        self,
        terrain: Terrain,
        bit_map: BitMap,
        odd_cells: BitMap | None = None,
        usual: float = 1,
        lowest: float = 1,
        fallback: Search | None = None,
    ) -> None: ...
