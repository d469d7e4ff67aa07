import tracemalloc

import pytest

import gridwalk as gw


def painted(rows):
    canvas = [[" "] * (2 * rows - 1) for _ in range(rows)]

    def paint(top, middle, height):
        if height == 3:
            for row, spread in enumerate([(0,), (-1, 1), (-2, -1, 0, 1, 2)]):
                for col in spread:
                    canvas[top + row][middle + col] = "*"
        else:
            half = height // 2
            for down, right in ((0, 0), (half, -half), (half, half)):
                paint(top + down, middle + right, half)

    paint(0, rows - 1, rows)
    return ["".join(row) for row in canvas]


@pytest.mark.parametrize("rows", [3, 6, 12, 24, 192])
def test_agrees_with_painting_a_canvas(rows):
    assert list(gw.pyramid(rows)) == painted(rows)


def test_memory_follows_a_line():
    tracemalloc.start()
    size = sum(map(len, gw.pyramid(3072)))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert size == 3072 * 6143
    assert peak < 20 * 6143
