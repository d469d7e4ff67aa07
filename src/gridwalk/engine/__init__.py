"""Runs a grid's searches: which method, in which workspace, with what already worked out."""

from gridwalk._kernels.marks import MarkingSearch, Tree
from gridwalk.engine.caches import Caches
from gridwalk.engine.regions import Regions
from gridwalk.engine.workspaces import Workspaces
from gridwalk.model.arguments import Shape
from gridwalk.model.arrays import Cells, Floats
from gridwalk.model.grid import Grid, layers_of
from gridwalk.model.layers import Layers


class Engine:
    """It keeps a grid's layers and not the grid, so that dropping a grid frees both at once."""

    def __init__(self, caches: Caches, regions: Regions) -> None:
        self.layers, self.caches, self.regions = caches.layers, caches, regions
        self.shape: Shape = caches.layers.passable.shape[0], caches.layers.passable.shape[1]
        self.routes = Workspaces(caches, "route")
        self._fields: dict[bool, Workspaces] = {}

    def patched(self, layers: Layers, cells: Cells) -> "Engine":
        engine = Engine(self.caches.patched(layers, cells), self.regions.patched(layers, cells))
        engine.routes.inherit(self.routes, cells)
        return engine

    def fill(self, sources: Cells, limit: float, inward: bool) -> tuple[Floats, Tree]:
        """A field's totals, and the move into each cell."""
        pool = self._fields.setdefault(inward, Workspaces(self.caches, "field", inward))
        search = pool.borrow()
        assert isinstance(search, MarkingSearch)
        filled = search.fill(sources, limit)
        pool.give_back(search)
        return filled


def engine_of(grid: Grid) -> Engine:
    engine = grid._prepared if isinstance(grid, Grid) else None  # noqa: SLF001
    if not isinstance(engine, Engine):
        layers = layers_of(grid)
        engine = grid._prepared = Engine(Caches(layers), Regions(layers))  # noqa: SLF001
    return engine
