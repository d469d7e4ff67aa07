"""A picture shows the rule that explains its route."""

import io

import numpy as np
import pytest
from PIL import Image

import gridwalk as gw

OPEN = np.ones((3, 12), bool)


def bottom_row(answer):
    """The routes keep to the top row, and the caption is below the board."""
    picture = Image.open(io.BytesIO(answer._repr_png_())).convert("RGB")
    side = picture.width // 12
    return np.array(picture)[2 * side + 2 : 3 * side - 2]


def along_the_top(**rules):
    return gw.route(gw.Grid(OPEN, **rules), (0, 0), (0, 4))


@pytest.mark.parametrize(
    "answer",
    [
        along_the_top(links=[((2, 0), (2, 4), 9)]),
        along_the_top(exits={(0, 1): np.arange(36).reshape(3, 12) != 26}),
        gw.route(gw.Grid(OPEN), (0, 0), (0, 4), avoid=[(2, 2)]),
        gw.route_to_nearest(gw.Grid(OPEN), (0, 0), [(0, 4), (2, 4)]),
    ],
    ids=["a link", "a forbidden exit", "an avoided cell", "another goal"],
)
def test_what_the_route_does_not_touch_is_drawn_too(answer):
    plain = bottom_row(along_the_top())
    assert np.array_equal(bottom_row(along_the_top(exits={(0, 1): OPEN})), plain)
    assert not np.array_equal(bottom_row(answer), plain)
