import os
import re
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageColor

from gridwalk.render import painter

TEXTS = {
    "bend.txt": "S#G\n.#.\n...\n",
    "shut.txt": "S.##G\n",
    "costs.csv": "1,9,1\n1,1.5,1\n",
    "goals.txt": "G...S#G\n.....#.\n..G....\n",
    "bits.txt": "010\n000\n",
    "ragged.txt": "...\n..\n",
    "arena.map": "type octile\nheight 2\nwidth 2\nmap\n..\n..\n",
    "room.yaml": "image: room.png\nresolution: 0.05\norigin: [-1, -1, 0]\nnegate: 0\n"
    "occupied_thresh: 0.65\nfree_thresh: 0.196\n",
}


@pytest.fixture(autouse=True)
def maps(tmp_path):
    for name, text in TEXTS.items():
        (tmp_path / name).write_text(text)
    room = np.full((9, 9), 254, np.uint8)
    room[4, 4], room[0, 0] = 0, 205
    maze = np.array([[cell == "." for cell in row] for row in ("#.###", "#...#", "###.#")])
    pictures = {"room": room, "maze": np.pad(maze, 2, constant_values=True)}
    for name, pixels in (pictures | {"white": np.ones((3, 3), bool)}).items():
        Image.fromarray(pixels).save(tmp_path / f"{name}.png")


def test_a_small_map_is_drawn(gridwalk):
    drawing = "S # G\nv # ^\n> > ^\n\nS start   G goal   # wall\n"
    summary = "Route from (0, 0) to (0, 2): 6 steps, 2 turns.\n"
    assert gridwalk("route bend.txt") == (0, drawing + summary, "")


def test_a_large_map_is_summarised(gridwalk):
    Path("large.txt").write_text(("." * 200 + "\n") * 200)
    summary = "Route from (0, 0) to (199, 199): 398 steps, 1 turn.\n"
    assert gridwalk("route large.txt --fewest-turns") == (0, summary, "")


def test_json(gridwalk):
    cells = [[0, 0], [1, 0], [1, 1], [1, 2]]
    expected = {"found": True, "steps": 3, "cost": 3.5, "turns": 1, "cells": cells}
    assert gridwalk("route costs.csv --json").json == expected


def test_no_route(gridwalk):
    status, out, _ = gridwalk("route shut.txt")
    assert (status, out.splitlines()[0]) == (1, "S N # # G")
    answer = gridwalk("route shut.txt --json")
    assert (answer.status, list(answer.json)) == (1, ["found", "reason"])


@pytest.mark.parametrize(
    ("words", "steps"),
    [
        ("bend.txt --moves king", 4),
        ("bend.txt --moves KING --from 2,0 --to (2,2)", 2),
        ("bend.txt --to 0,0", 0),
        ("bits.txt --wall 1 --to 0,2", 4),
        ("arena.map --from 0,0 --to 1,1", 1),
        ("maze.png", 4),
        ("white.png --from 0,0 --to 2,2", 4),
        ("room.yaml --from 0,0 --to 0,8 --allow-unknown", 8),
        ("bend.txt --break 0", 6),
        ("bend.txt --break 1", 2),
    ],
)
def test_options(gridwalk, words, steps):
    assert gridwalk(f"route {words} --json").json["steps"] == steps


def test_break_names_the_walls(gridwalk):
    assert gridwalk("route shut.txt --break 5 --json").json["opened"] == [[0, 2], [0, 3]]
    assert "Open: (0, 2), (0, 3)." in gridwalk("route shut.txt --break 2").out
    status, out, _ = gridwalk("route shut.txt --break 1")
    assert status == 1
    assert "the fewest walls that a route opens is 2" in out


def test_metres(gridwalk):
    words = "route room.yaml --from-xy -0.99,-0.99 --to-xy -0.56,-0.99"
    answer = gridwalk(f"{words} --json").json
    assert answer["metres"] == pytest.approx(0.4)
    assert answer["waypoints"] == [[-0.975, -0.975], [-0.575, -0.975]]
    assert "Length: 0.4000 m" in gridwalk(words).out


def test_the_radius_is_in_metres_on_a_ros_map_and_in_cells_elsewhere(gridwalk):
    for words in "room.yaml --radius 0.15", "room.png --radius 3":
        cells = gridwalk(f"route {words} --from 4,0 --to 4,8 --json").json["cells"]
        assert np.hypot(*(np.array(cells) - 4).T).min() > 3


def test_a_shut_end_says_what_shuts_it(gridwalk):
    assert "--allow-unknown" in gridwalk("route room.yaml --from 8,8 --to 0,0").out
    assert "within the radius" in gridwalk("route room.yaml --from 4,3 --to 8,8 --radius 0.1").out
    assert "is a wall" in gridwalk("route room.yaml --from 4,4 --to 4,3 --radius 0.1").out


def test_a_radius_is_blamed_only_if_there_is_a_route_without_it(gridwalk):
    for last, is_blamed in (".....", True), ("..#..", False):
        Path("gap.txt").write_text(f"S.#.G\n..#..\n{last}\n")
        reason = gridwalk("route gap.txt --radius 1 --json").json["reason"]
        assert ("every route passes within the radius, 1," in reason) == is_blamed


def test_a_line_at_any_angle_is_drawn_and_its_bends_are_listed(gridwalk):
    drawing = "S # G\nv # ^\n. > .\n\nS start   G goal   # wall\n"
    summary = "Line from (0, 0) to (0, 2): length 4.16227766, 2 bends.\n"
    bends = "Bends: (1.5, 0.5), (1.5, 1.5).\n"
    assert gridwalk("route bend.txt --any-angle -o a.svg") == (0, drawing + summary + bends, "")
    shapes = ElementTree.parse("a.svg").iter()
    (line,) = (shape for shape in shapes if shape.get("stroke") == painter.ROUTE)
    assert list(map(float, re.findall("[0-9.]+", line.get("points")))) == [
        28,
        28,
        56,
        112,
        112,
        112,
        140,
        28,
    ]
    both = gridwalk("route bend.txt --any-angle --moves king")
    assert (both.status, both.out, "leave out --moves" in both.err) == (2, "", True)
    none = gridwalk("route shut.txt --any-angle --json")
    assert (none.status, none.json["reason"]) == (1, "no line leads from (0, 0) to (0, 4)")


def test_a_line_goes_to_the_goal_that_is_nearest_by_a_line(gridwalk):
    assert gridwalk("route goals.txt --any-angle --json").json["points"] == [[0, 4], [2, 2]]
    assert gridwalk("route goals.txt --any-angle").out.startswith("g . . . S # g")


def test_a_robots_line_has_waypoints_in_metres_and_keeps_its_radius(gridwalk):
    words = "route room.yaml --from 4,0 --to 4,8 --any-angle --json"
    found = gridwalk(words).json
    assert found["metres"] == pytest.approx(0.05 * (1 + 2 * np.hypot(3.5, 0.5)))
    assert [x for x, _ in found["waypoints"]] == [-0.975, -0.8, -0.75, -0.575]
    assert {y for _, y in found["waypoints"]} in ({-0.775, -0.8}, {-0.775, -0.75})
    assert np.abs(np.array(gridwalk(words + " --radius 0.1").json["points"]) - 4)[:, 0].max() == 2.5
    assert "within the radius" in gridwalk(words + " --radius 0.2").json["reason"]


def test_a_published_map_with_a_radius(gridwalk, data):
    words = "route --from-xy -1.98,-0.48 --to-xy 1.82,0.52 --radius 0.22 --json"
    assert round(gridwalk(words, data / "ros/tb3_sandbox.yaml").json["metres"], 4) == 4.3021


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (".", "a folder"),
        ("gone.txt", "gone.txt: no such file"),
        ("ragged.txt", "ragged.txt, line 2"),
        ("bits.txt", "either 0 or 1 could be the floor"),
        ("white.png", "give --from and --to"),
        ("arena.map", "give --from and --to"),
        ("room.yaml", "--from-xy and --to-xy"),
        ("bend.txt --from -1,0", "--from (-1, 0) is outside the 3×3 grid"),
        ("bend.txt --to 3,0", "--to (3, 0) is outside"),
        ("bend.txt --to 1", "expected R,C"),
        ("bend.txt --to-xy 1,1", "for a ROS map"),
        ("bend.txt --radius nan", "finite"),
        ("bend.txt --break -1", "--break"),
        ("bend.txt --break 1 --fewest-turns", "together"),
        ("bend.txt --break 1 --radius 1", "together"),
        ("bend.txt --any-angle --break 0", "--any-angle and --break cannot"),
        ("bend.txt --any-angle --fewest-turns", "--any-angle and --fewest-turns cannot"),
        ("costs.csv --any-angle", "--any-angle measures length"),
        ("bend.txt --break 1 --moves eight", "--moves four"),
        ("costs.csv --break 1", "costs"),
        ("maze.png --from 0,0", "in the margin"),
        ("room.yaml --from 1,1 --to-xy 5,5", "--to-xy: the point 5.0, 5.0 is outside"),
        ("bend.txt -o out.jpg", ".png or .svg"),
        ("bend.txt -o gone/out.png", "does not exist"),
        ("bend.txt -o " + "a" * 300 + ".png", "cannot be written"),
    ],
    ids=lambda value: value[:40],
)
def test_refusals(gridwalk, words, cause):
    assert gridwalk(f"route {words}").refused(cause)


def colours_in(path):
    with Image.open(path) as image:
        return {colour for _, colour in image.convert("RGB").getcolors(2**20)}


@pytest.mark.parametrize("side", [3, 300, 1500])
def test_the_route_and_its_ends_show_at_any_size(gridwalk, side):
    Image.new("1", (side, side), 1).save("open.png")
    assert gridwalk(f"route open.png --from 0,0 --to {side - 1},{side - 1} -o out.png").status == 0
    marks = painter.ROUTE, painter.START, painter.GOAL
    assert colours_in("out.png") >= set(map(ImageColor.getrgb, marks))


def test_a_mask_of_levels_0_and_1_is_drawn_light_and_dark(gridwalk):
    Image.fromarray(np.uint8([[1, 1, 1], [0, 0, 1], [1, 1, 1]])).save("mask.png")
    gridwalk("route mask.png --from 0,0 --to 0,2 -o out.png")
    with Image.open("out.png") as image:
        assert image.getpixel((5, image.height - 5)) == (255, 255, 255)


def test_svg_marks_the_nearest_cell(gridwalk):
    assert gridwalk("route shut.txt -o out.svg").status == 1
    assert {"S", "G", "N"} <= {each.text for each in ElementTree.parse("out.svg").iter()}


def test_never_over_an_input(gridwalk):
    before = Path("maze.png").read_bytes(), Path("room.png").read_bytes()
    # Only an administrator may make a symbolic link on Windows.
    (os.link if os.name == "nt" else os.symlink)("maze.png", "link.png")
    for words in "maze.png -o ./maze.png", "maze.png -o link.png", "room.yaml -o room.png":
        assert gridwalk(f"route {words}").refused("this is an input")
    assert before == (Path("maze.png").read_bytes(), Path("room.png").read_bytes())


@pytest.mark.skipif(os.name == "nt", reason="needs symbolic links")
def test_a_link_to_itself(gridwalk):
    Path("loop.png").symlink_to("loop.png")
    assert gridwalk("route bend.txt -o loop.png").refused("cannot be written")


def test_a_full_disk_leaves_the_old_picture(gridwalk, monkeypatch):
    def write_half(path, data):
        path.write_text("half")
        raise OSError(28, "No space left on device")

    Path("out.png").write_text("old")
    before = set(Path().iterdir())
    monkeypatch.setattr(Path, "write_bytes", write_half)
    assert gridwalk("route bend.txt -o out.png").refused("no space")
    assert (set(Path().iterdir()), Path("out.png").read_text()) == (before, "old")


def test_mean_steps(gridwalk):
    command = "route costs.csv --json --to 0,1 --step-cost"
    assert [gridwalk(f"{command} {way}").json["cost"] for way in ("enter", "mean")] == [9, 5]


@pytest.mark.parametrize(
    ("flags", "end", "steps"),
    [("--from 1,4", [2, 2], 3), ("--break 1", [0, 6], 2), ("--to 0,6 --fewest-turns", [0, 6], 6)],
)
def test_the_nearest_of_several_goals(gridwalk, flags, end, steps):
    done = gridwalk(f"route goals.txt --json {flags}")
    assert (done.json["cells"][-1], done.json["steps"]) == (end, steps)
    assert "the 3 cells marked G are all read as goals" in done.err


def test_a_cost_for_turns(gridwalk):
    Path("stairs.txt").write_text("S..#.\n.#...\n.##.G\n.....\n")
    free, dear = (gridwalk(f"route stairs.txt --json --turn-cost {cost}").json for cost in (0, 5))
    assert (free["cost"], dear["steps"], dear["turns"], dear["cost"]) == (6, 8, 2, 18)
    assert gridwalk("route goals.txt --turn-cost 0.5").status == 0
    for other in "--any-angle", "--fewest-turns", "--break 1":
        status, _, error = gridwalk(f"route stairs.txt --turn-cost 1 {other}")
        assert status == 2
        assert f"--turn-cost and {other.split()[0]} cannot be used together" in error
