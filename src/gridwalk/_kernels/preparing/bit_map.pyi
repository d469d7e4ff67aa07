from gridwalk.model.arrays import Cells, Mask

class BitMap:
    def patched(self, cells: Cells, values: Mask) -> BitMap: ...
