from xml.etree import ElementTree

import numpy as np
import pytest


def test_a_closed_tour_as_json(gridwalk):
    answer = gridwalk("tour 5x6 --from 2,3 --closed --json").json
    cells = answer["cells"]
    assert (answer["found"], answer["closed"], cells[0]) == (True, True, [2, 3])
    assert sorted(map(tuple, cells)) == list(np.ndindex(5, 6))
    assert (np.abs(np.diff(cells + cells[:1], axis=0).prod(axis=1)) == 2).all()


def test_json_longer_than_one_piece(gridwalk):
    assert len(gridwalk("tour 260x260 --json").json["cells"]) == 260 * 260


def test_squares_are_numbered_in_the_terminal_and_the_picture(gridwalk):
    status, out, _ = gridwalk("tour 5×5 -o tour.svg")
    numbers = {str(number) for number in range(1, 26)}
    assert (status, set(out.split()[:25])) == (0, numbers)
    assert numbers <= {each.text for each in ElementTree.parse("tour.svg").iter()}


@pytest.mark.parametrize("words", ["4x4", "5x5 --closed", "5x5 --from 0,1", "2x999999999999"])
def test_no_tour_gives_the_reason(gridwalk, words):
    answer = gridwalk(f"tour {words} --json")
    assert (answer.status, answer.json["found"]) == (1, False)
    assert answer.json["reason"] in gridwalk(f"tour {words}").out


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("8", "expected ROWSxCOLS"),
        ("0x3", "at least one row"),
        ("99999x99999", "past the limit"),
        ("5x5 --from 5,0", "outside"),
    ],
)
def test_refusals(gridwalk, words, cause):
    assert gridwalk(f"tour {words}").refused(cause)
