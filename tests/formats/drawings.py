"""Mazes drawn as people draw, scan and save them."""

import math
from random import Random
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont, ImageOps

import gridwalk as gw

SIDE = 8
# Places in the outer wall, in a maze of 2·SIDE+1 blocks a side.
TOP, BOTTOM, LEFT, RIGHT = (0, 3), (2 * SIDE, 11), (7, 0), (9, 2 * SIDE)


class Drawing(NamedTuple):
    image: Image.Image
    # The length in pixels of the way through, along the middle of the corridors.
    way: float


def carved(rows, cols, seed, wraps=False):
    """The passages of a perfect maze, as pairs of rooms."""
    rng, trail, seen, passages = Random(seed), [(0, 0)], {(0, 0)}, []
    while trail:
        row, col = trail[-1]
        near = [(row + down, col + right) for down, right in gw.FOUR.offsets]
        near = [(r, c % cols if wraps else c) for r, c in near]
        near = [(r, c) for r, c in near if 0 <= r < rows and 0 <= c < cols and (r, c) not in seen]
        if near:
            trail.append(rng.choice(near))
            seen.add(trail[-1])
            passages.append(tuple(trail[-2:]))
        else:
            trail.pop()
    return passages


def blocks(doors=(TOP, BOTTOM), seed=0):
    passable = np.zeros((2 * SIDE + 1,) * 2, bool)
    passable[1::2, 1::2] = True
    for (row, col), (next_row, next_col) in carved(SIDE, SIDE, seed):
        passable[row + next_row + 1, col + next_col + 1] = True
    for door in doors:
        passable[door] = True
    return passable


def square(doors=(TOP, BOTTOM), *, wall=3, corridor=17, margin=30, seed=0, solvable=True):
    passable = blocks(doors, seed)
    way = gw.route(gw.Grid(passable), doors[0], doors[-1]) if doors else None
    if not solvable:
        passable[tuple(way.cells[way.steps // 4 * 2])] = False
    sizes = np.resize([wall, corridor], len(passable))
    pixels = passable.repeat(sizes, axis=0).repeat(sizes, axis=1)
    image = Image.fromarray(np.pad(pixels, margin, constant_values=True) * np.uint8(255))
    return Drawing(image, way.steps * (wall + corridor) / 2 if way else 0)


def circular(seed=0, rings=5, sectors=12, pitch=24):
    """Drawn large and reduced, for smooth edges. It is open at two opposite sectors."""
    zoom, middle, sweep = 3, (rings + 3) * pitch, 360 / sectors
    image = Image.new("L", (2 * middle * zoom,) * 2, 255)
    pen = ImageDraw.Draw(image)
    passages = {frozenset(pair) for pair in carved(rings, sectors, seed, wraps=True)}
    passages |= {frozenset([(rings - 1, door), (rings, door)]) for door in (1, 1 + sectors // 2)}
    for ring, sector in np.ndindex(rings + 1, sectors):
        radius, angle = (ring + 2) * pitch, math.radians(sector * sweep)
        if {(ring - 1, sector), (ring, sector)} not in passages:
            box = [zoom * (middle + sign * (radius + 1.5)) for sign in (-1, -1, 1, 1)]
            pen.arc(box, sector * sweep - 0.5, (sector + 1) * sweep + 0.5, 0, 3 * zoom)
        if ring < rings and {(ring, sector), (ring, (sector - 1) % sectors)} not in passages:
            ends = [
                zoom * (middle + reach * turn(angle))
                for reach in (radius, radius + pitch)
                for turn in (math.cos, math.sin)
            ]
            pen.line(ends, 0, 3 * zoom)
    return Drawing(image.reduce(zoom), 0)


def captioned(image, text="Maze 12: find the way out", at=(30, 2), size=14):
    image = image.copy()
    ImageDraw.Draw(image).text(at, text, 0, ImageFont.load_default(size))
    return image


def framed(image, gap=10, width=2):
    return ImageOps.expand(ImageOps.expand(image, width, 0), gap, 255)


def rotated(image, degrees, ground=255):
    return image.rotate(degrees, Image.Resampling.BICUBIC, expand=True, fillcolor=ground)


def blurred(image, radius=1.0):
    return image.filter(ImageFilter.GaussianBlur(radius))


def scanned(image, shadow=0.25):
    """Grey ink on noisy paper that darkens to one side."""
    levels = 50 + np.asarray(blurred(image, 0.6)) * 0.72
    levels *= np.linspace(1, 1 - shadow, image.width)
    noise = np.random.default_rng(0).normal(0, 5, levels.shape)
    return Image.fromarray((levels + noise).clip(0, 255).astype(np.uint8))


def specked(image):
    image = image.copy()
    for x, y in (3, 3), (image.width - 5, 9), (12, image.height - 4):
        ImageDraw.Draw(image).rectangle([x, y, x + 1, y + 1], 0)
    return image


def on_clear_ground(image, ink=0):
    return Image.merge("LA", [Image.new("L", image.size, ink), ImageOps.invert(image)])
