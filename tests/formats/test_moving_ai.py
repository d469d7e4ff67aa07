import pytest

import gridwalk as gw
from gridwalk import cli
from gridwalk.formats.moving_ai import find_map, read_scenarios
from gridwalk.model.source import Source

HEADER = "type octile\nheight 2\nwidth 4\nmap\n"


def test_land_and_walls():
    found = gw.parse(HEADER + ".GS.\n@OTW\n")
    assert found.grid.passable.tolist() == [[True] * 4, [False] * 4]
    assert (found.grid.moves, found.start, found.goal) == (gw.EIGHT, None, None)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HEADER + "....\n", "line 5: the map has 1 row, but its height is 2"),
        (HEADER + "....\n...\n", "line 6: the row has 3 cells"),
        (HEADER + "....\n..?.\n", "line 6, column 3"),
        (HEADER.replace("map", "....") + "....", "line 4: expected `map`"),
        (HEADER.replace("2", "two"), "line 2: expected `height N`"),
        (HEADER.replace("2", "9" * 12), "line 3: .*past the limit"),
        ("type octile", "needs a height and a width"),
    ],
)
def test_bad_maps(text, message):
    with pytest.raises(gw.InputError, match=message):
        gw.parse(text)


@pytest.mark.parametrize(("version", "gap", "tolerance"), [("1", "\t", 5e-5), ("1.0", " ", 0.01)])
def test_x_is_the_column(version, gap, tolerance):
    line = gap.join(["0", "my maps/a.map", "9", "7", "1", "2", "3", "4", "5.0"])
    [query] = read_scenarios(Source(f"version {version}\r\n\r\n{line}\r\n"))
    assert query == (3, "my maps/a.map", (7, 9), (2, 1), (4, 3), 5, pytest.approx(tolerance))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("type octile", "line 1: a query is"),
        ("version 1", "no queries"),
        ("version 1\n0 a.map 1 1 0 0 0 0", "line 2: a query is"),
        ("version 1\n0 a.map 1 1 0 0 0 0 nan", "line 2: a query is"),
    ],
)
def test_bad_scenarios(text, message):
    with pytest.raises(gw.InputError, match=message):
        read_scenarios(Source(text))


@pytest.mark.parametrize("stride", [50, pytest.param(1, marks=pytest.mark.trial)])
def test_the_published_queries(data, stride):
    files = sorted((data / "movingai").glob("*.scen"))
    assert files
    for file in files:
        queries = read_scenarios(Source(file.read_text()))
        assert len(queries) == len(file.read_text().strip().splitlines()) - 1
        grid = gw.load(find_map(file, queries[0])).grid
        for first in range(0, len(queries), 500):
            batch = queries[first : first + 500 : stride]
            answers = gw.routes(grid, [each.start for each in batch], [each.goal for each in batch])
            for query, answer in zip(batch, answers, strict=True):
                assert abs(answer.cost - query.length) <= query.tolerance, (file.name, query)


def scenarios(tmp_path, rows, *queries, version="version 1\n"):
    size = f"{len(rows[0])} {len(rows)}"
    header = f"type octile\nheight {len(rows)}\nwidth {len(rows[0])}\nmap\n"
    (tmp_path / "a.map").write_text(header + "\n".join(rows))
    (tmp_path / "a.scen").write_text(version + "".join(f"0 a.map {size} {q}\n" for q in queries))
    return cli.run(["scenarios", str(tmp_path / "a.scen")])


def test_a_length_of_0_between_different_ends_means_no_route(tmp_path):
    assert scenarios(tmp_path, ["..@."], "0 0 3 0 0", "1 0 1 0 0") == 0
    assert scenarios(tmp_path, ["..@."], "0 0 1 0 0") == 1


@pytest.mark.parametrize("version", ["", "version 1\n"])
def test_lengths_are_compared_at_the_precision_printed(tmp_path, version):
    assert scenarios(tmp_path, ["..", ".."], "0 0 1 1 1.41", version=version) == 0
    assert scenarios(tmp_path, ["..", ".."], "0 0 1 1 1.41000000", version=version) == 1


def test_water_is_crossed_but_not_entered(tmp_path, capsys):
    assert scenarios(tmp_path, [".WWW"], "1 0 3 0 2", "0 0 3 0 0") == 0
    for start, status, words in ("0,1", 0, "2 steps"), ("0,0", 1, "water"):
        assert cli.run(["route", str(tmp_path / "a.map"), "--from", start, "--to", "0,3"]) == status
        assert words in capsys.readouterr().out
