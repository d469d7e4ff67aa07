"""One of everything that a user can pickle. Run it to write a new version's file to stdout."""

import pickle
import sys
import tempfile
import warnings
from pathlib import Path

import numpy as np
from PIL import Image

import gridwalk as gw

MAZE = [[cell == "." for cell in row] for row in ("#.###", "#...#", "###.#")]
ROS = "image: a.pgm\nresolution: 0.5\norigin: [1, 2, 0]\nnegate: 0\n"
ROS += "occupied_thresh: 0.65\nfree_thresh: 0.196"


def things():
    costs = [[1, 0.5, np.inf], [2, 3, 1]]
    grid = gw.Grid([[1, 1, 1], [0, 1, 1]], cost=costs, moves=gw.EIGHT)
    arrows, split = gw.Arrows(["RD", "*L"]), gw.Grid([[1, 0, 1]])
    exits = {(0, 1): np.array([[False, True, True]] * 2), (1, 0): np.full((2, 3), 0.5)}
    rules = {"step_cost": "mean", "exits": exits, "links": [((0, 0), (1, 2), 9)]}
    ruled = gw.Grid(np.ones((2, 3)), cost=costs, **rules)
    with warnings.catch_warnings(action="ignore"):
        goals = gw.parse("G.S.G")
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "a.pgm").write_text("P2 3 1 255 254 205 0\n")
        Path(folder, "a.yaml").write_text(ROS)
        robot = gw.load(Path(folder, "a.yaml"))
        Image.fromarray(np.pad(MAZE, 2, constant_values=True)).save(Path(folder, "maze.png"))
        maze = gw.load(Path(folder, "maze.png"))
    return {
        "grid": grid,
        "integer grid": gw.Grid([[1, 1, 1]], cost=[[1, 2**52, 1]]),
        "moves": gw.Moves([(0, 1), (2, 1)], lengths=[1, 2.5]),
        "arrows": arrows,
        "maze": maze,
        "frame": robot.frame,
        "error": gw.InputError("a cause"),
        "route": gw.route(grid, (0, 0), (1, 2), fewest_turns=True),
        "no route": gw.route(split, (0, 0), (0, 2)),
        "field": gw.distances_to(grid, [(1, 2), (1, 1)], max_cost=3),
        "outside a field": gw.distances(grid, (0, 0), max_cost=1).route((1, 2)),
        "ruled grid": ruled,
        "map with goals": goals,
        "field with starting totals": gw.distances(ruled, [(0, 0), (1, 1)], initial=[-3, 1]),
        "nearest": gw.route_to_nearest(ruled, (0, 0), [(0, 1), (1, 2)], avoid=[(1, 1)]),
        "plan": gw.fewest_changes(split, (0, 0), (0, 2), within=5),
        "no plan": gw.fewest_changes(arrows, (0, 0), (1, 0), within=0),
        "tradeoff": gw.tradeoff(arrows, (0, 0), (1, 0)),
        "empty tradeoff": gw.tradeoff(split, (0, 0), (0, 2), max_changes=0),
        "tour": gw.knight_tour((3, 4)),
        "no tour": gw.knight_tour((5, 5), closed=True),
    }, robot


if __name__ == "__main__":
    # The robot's map is left out, since it holds the name of a folder on this machine.
    sys.stdout.buffer.write(pickle.dumps(things()[0], 4))
