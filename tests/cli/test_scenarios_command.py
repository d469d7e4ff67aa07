from pathlib import Path

import pytest


def write(*queries, map_path=r"C:\maps\arena.map"):
    Path("arena.map").write_text("type octile\nheight 2\nwidth 4\nmap\n..@.\n..@.\n")
    lines = ["version 1", *("\t".join(["0", map_path, *query.split()]) for query in queries)]
    Path("trips.scen").write_text("\n".join(lines))


def test_the_map_is_found_beside_the_file(gridwalk):
    write("4 2 0 0 1 1 1.41421", "4 2 3 0 3 1 1")
    answer = gridwalk("scenarios trips.scen --json")
    assert (answer.status, answer.json["queries"], answer.json["matched"]) == (0, 2, 2)
    assert answer.json["seconds"] >= 0


def test_lengths_that_differ_are_listed(gridwalk):
    write("4 2 0 0 1 1 1.5", "4 2 0 0 1 0 1", "4 2 0 0 3 0 3")
    status, out, _ = gridwalk("scenarios trips.scen")
    wrong, unreachable, total = out.splitlines()
    assert status == 1
    assert wrong == "line 2: (0, 0) to (1, 1) says 1.5, but the route is 1.41421356"
    assert unreachable == "line 4: (0, 0) to (0, 3) says 3.0, but there is no route"
    assert total.startswith("1 of 3 queries matched")


def test_a_map_under_another_name(gridwalk):
    write("4 2 0 0 1 0 1", map_path="other.map")
    assert gridwalk("scenarios trips.scen").refused("name it with --map")
    assert gridwalk("scenarios trips.scen --map arena.map").status == 0


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("2 4 0 0 1 0 1", "line 2: the query's map has the shape"),
        ("4 2 0 0 4 0 1", "line 2: the goal (0, 4) is outside"),
        ("4 2 0 0 1", "line 2: a query is"),
    ],
)
def test_refusals(gridwalk, query, cause):
    write(query)
    assert gridwalk("scenarios trips.scen").refused(cause)


def test_a_published_file(gridwalk, data):
    answer = gridwalk("scenarios --json", data / "movingai/den520d.map.scen")
    assert answer.json["matched"] == answer.json["queries"] > 800
