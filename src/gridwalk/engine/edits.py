"""Carries what is known about a map through an edit, which spares passes over the map."""

import numpy as np

from gridwalk._kernels.preparing.ground import Ground
from gridwalk.model.arrays import Cells, positions_of
from gridwalk.model.layers import Layers


def patched_ground(old: Ground, layers: Layers, cells: Cells) -> Ground:
    """A fact is kept with the cells that bear it out, and holds while an edit leaves them alone."""
    passable, cost = layers.passable, layers.cost
    changed = positions_of(cells, passable.shape)
    are_open, extremes = passable.take(changed), None
    is_kept = old.cheapest >= 0 and old.cheapest not in changed and old.dearest not in changed
    if cost is not None and is_kept:
        rivals = np.concatenate(((old.cheapest, old.dearest), changed[are_open]))
        amounts = cost.take(rivals)
        extremes = int(rivals[amounts.argmin()]), int(rivals[amounts.argmax()])
    ground = Ground(passable, cost, extremes)
    if "bit map" in old.known:
        ground.known["bit map"] = old.bit_map().patched(cells, are_open)
    if cost is None:
        return ground
    new_costs, whole = cost.take(changed), old.known.get("whole")
    if "odd cells" in old.known and ground.usual == old.usual:
        are_odd = are_open & (new_costs != cost.dtype.type(ground.usual))
        ground.known["odd cells"] = old.odd_cells().patched(cells, are_odd)
    if isinstance(whole, slice):  # Some number there is not whole.
        if not ((whole.start <= changed) & (changed < whole.stop)).any():
            ground.known["whole"] = whole
    elif whole is not None and Ground(are_open, new_costs).has_whole_costs():
        copy = np.frombuffer(whole, np.uint16 if old.highest > 255 else np.uint8)
        if (ground.highest > 255) == (copy.itemsize > 1):
            ground.known["whole"] = copy = copy.copy()
            copy[changed[are_open]] = new_costs[are_open]
    return ground
