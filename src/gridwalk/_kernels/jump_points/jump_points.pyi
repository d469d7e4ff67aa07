from gridwalk._kernels.preparing.bit_map import BitMap
from gridwalk._kernels.shared.search import Search
from gridwalk._kernels.shared.terrain import Terrain

class JumpPointSearch(Search):
    def __init__(
        self, terrain: Terrain, bit_map: BitMap, fallback: Search | None = None
    ) -> None: ...
