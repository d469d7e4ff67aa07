"""Mazes printed on a page, and then damaged as a camera damages them."""

import io
from typing import NamedTuple

import numpy as np
from drawings import carved
from PIL import Image, ImageDraw, ImageFilter, ImageFont

import gridwalk as gw

DAMAGES = ("perspective", "shadow", "blur", "jpeg", "scratches", "clutter", "faint")


class Photograph(NamedTuple):
    data: bytes
    # At each pixel, the block of the maze that lies there, counted from 1, or 0 outside.
    blocks: np.ndarray
    # The blocks of the true way, in order.
    way: np.ndarray
    passable: np.ndarray
    damages: list[str]

    def follows_the_way(self, cells):
        """Whether a route takes every passage of the true way, and never strays from it.

        A shortest route hugs the walls, so it may graze the end of one beside a passage.
        """
        met = self.blocks[cells[:, 0], cells[:, 1]]
        met = np.column_stack(np.divmod(np.unique(met[met > 0]) - 1, len(self.passable)))
        apart = np.abs(met[:, None] - self.way)
        is_across = (self.way[2:-2:2] % 2 == 0)[None]
        passages = apart[:, 2:-2:2]
        is_taken = ((passages * is_across).sum(axis=2) == 0) & (passages.sum(axis=2) <= 2)
        return is_taken.any(axis=0).all() and apart.max(axis=2).min(axis=1).max() <= 2


def photograph(seed, zoom=1.0, damages=None):
    rng = np.random.default_rng(seed)
    damages = [each for each in DAMAGES if rng.random() < 0.55] if damages is None else damages
    rooms = int(rng.integers(6, 15))
    passable, doors = _maze(rooms, seed, rng)
    pitch = int(zoom * rng.uniform(380, 480) / rooms)
    wall = max(2, round(pitch * rng.uniform(0.07, 0.2)))
    sizes = np.resize([wall, pitch - wall], len(passable))

    def enlarged(blocks):
        return blocks.repeat(sizes, axis=0).repeat(sizes, axis=1)

    numbers = np.arange(1, passable.size + 1, dtype=np.int32).reshape(passable.shape)
    size = int(zoom * 800), int(zoom * 760)
    corner = int(zoom * rng.uniform(140, 180)), int(zoom * rng.uniform(140, 170))
    page, blocks = Image.new("L", size, 255), Image.new("I", size)
    page.paste(_printed(enlarged(passable), wall, pitch, damages, rng), corner)
    blocks.paste(Image.fromarray(enlarged(numbers)), corner)
    if "clutter" in damages:
        _write_round(page, corner, int(sizes.sum()), zoom, rng)
    levels, blocks = _on_a_table(page, blocks, damages, rng)
    way = gw.route(gw.Grid(passable), *doors).cells
    data = _shot(levels, wall, damages, rng)
    return Photograph(data, np.asarray(blocks), way, passable, damages)


def _maze(rooms, seed, rng):
    passable = np.zeros((2 * rooms + 1,) * 2, bool)
    passable[1::2, 1::2] = True
    for (row, col), (next_row, next_col) in carved(rooms, rooms, seed):
        passable[row + next_row + 1, col + next_col + 1] = True
    doors = [(row, 2 * int(rng.integers(rooms)) + 1) for row in (0, 2 * rooms)]
    doors = [door[::-1] for door in doors] if seed % 2 else doors
    passable[tuple(np.transpose(doors))] = True
    return passable, doors


def _printed(is_open, wall, pitch, damages, rng):
    ink = np.full(is_open.shape, rng.uniform(10, 60))
    if "faint" in damages:
        fading = np.linspace(*rng.uniform(90, 185, 2), len(ink))
        ink[wall:-wall, wall:-wall] = fading[wall:-wall]
    image = Image.fromarray(np.where(is_open, 255, ink).astype(np.uint8))
    for _ in range(rng.integers(1, 5) * ("scratches" in damages)):
        ends = rng.uniform(0, len(ink), 4).tolist()
        ImageDraw.Draw(image).line(ends, 255, max(1, round(pitch * rng.uniform(0.02, 0.1))))
    return image


def _write_round(page, corner, side, zoom, rng):
    pen = ImageDraw.Draw(page)
    left, top = corner
    title, small = (ImageFont.load_default(size * zoom) for size in (rng.uniform(24, 44), 15))
    pen.text((left, top - zoom * rng.uniform(60, 85)), "Puzzle 17: Find the way!", 20, title)
    words = "Help the mouse reach the cheese. Do not cross any line.\nName: ______  Date: ______"
    pen.text((left, top + side + zoom * rng.uniform(12, 30)), words, 40, small)


def _on_a_table(page, blocks, damages, rng):
    width, height = page.size
    skew = np.array([1.0, 0, 0, 0, 1, 0, 0, 0])
    if "perspective" in damages:
        turn, (across, down) = rng.uniform(-0.2, 0.2), rng.uniform(-0.2, 0.2, 2)
        cos, sin = np.cos(turn), np.sin(turn)
        to_middle = np.array([[1, 0, -width / 2], [0, 1, -height / 2], [0, 0, 1]])
        tilt = np.array([[cos, -sin, 0], [sin, cos, 0], [across / width, down / height, 0.93]])
        matrix = np.linalg.inv(to_middle) @ tilt @ to_middle
        skew = (matrix / matrix[2, 2]).reshape(-1)[:8]
    sheet = Image.new("L", page.size, 255 * ("clutter" not in damages))
    ImageDraw.Draw(sheet).rectangle([0.07 * width, 0.05 * height, 0.94 * width, 0.96 * height], 255)

    def seen(image, resampling, ground):
        way = Image.Transform.PERSPECTIVE
        return image.transform(page.size, way, skew.tolist(), resampling, fillcolor=ground)

    is_page = np.asarray(seen(sheet, Image.Resampling.BILINEAR, sheet.getpixel((0, 0)))) / 255
    grain = Image.fromarray(rng.uniform(-1, 1, (120, 14)).astype(np.float32))
    table = rng.uniform(50, 170) + rng.uniform(10, 50) * np.asarray(grain.resize(page.size))
    paper = 0.88 * np.asarray(seen(page, Image.Resampling.BILINEAR, 255))
    return is_page * paper + (1 - is_page) * table, seen(blocks, Image.Resampling.NEAREST, 0)


def _shot(levels, wall, damages, rng):
    if "shadow" in damages:
        down, across = (np.linspace(-1, 1, side) for side in levels.shape)
        angle = rng.uniform(0, 2 * np.pi)
        along = np.cos(angle) * down[:, None] + np.sin(angle) * across - rng.uniform(-0.3, 0.3)
        levels = levels * (1 - rng.uniform(0.3, 0.6) * (along / rng.uniform(0.03, 1)).clip(0, 1))
    image = Image.fromarray(levels.clip(0, 255).astype(np.uint8))
    if "blur" in damages:
        image = image.filter(ImageFilter.GaussianBlur(wall * rng.uniform(0.15, 0.45)))
    noisy = np.asarray(image) + rng.normal(0, rng.uniform(1, 4), levels.shape).astype(np.float32)
    colours = (noisy[..., None] * np.float32([1, 0.97, 0.9])).clip(0, 255).astype(np.uint8)
    file = io.BytesIO()
    quality = int(rng.integers(25, 60)) if "jpeg" in damages else 92
    Image.fromarray(colours).save(file, "JPEG", quality=quality)
    return file.getvalue()
