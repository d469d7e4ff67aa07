"""The pen that writes PNG."""

import io
from collections.abc import Sequence
from functools import cache

from PIL import Image, ImageDraw, ImageFont

from gridwalk.render.painter import PAPER, Point

# Pillow draws without smoothing, so a picture up to this size is drawn larger and then reduced.
_MOST_SMOOTHED = 1400 * 1400
_ANCHORS = {"start": "lm", "middle": "mm", "end": "rm"}
# Pillow's built-in font has few signs beyond ASCII.
_PLAIN_SIGNS = str.maketrans({"×": "x", "−": "-", "·": "*"})


class PngPen:
    def __init__(self, width: int, height: int) -> None:
        self._zoom = 2 if width * height <= _MOST_SMOOTHED else 1
        # A large picture keeps to a palette, which is three times quicker to compress.
        mode = "RGB" if self._zoom > 1 else "P"
        self._canvas = Image.new(mode, (width * self._zoom, height * self._zoom), PAPER)
        self._draw = ImageDraw.Draw(self._canvas)

    def image(self, cells: Image.Image, scale: int) -> None:
        size = cells.width * scale * self._zoom, cells.height * scale * self._zoom
        if self._canvas.mode == "P" and cells.mode == "P":
            self._canvas.putpalette(cells.getpalette() or [])
        elif self._canvas.mode == "P":
            self._canvas = Image.new("RGB", self._canvas.size, PAPER)
        self._draw = ImageDraw.Draw(self._canvas)
        self._canvas.paste(cells.resize(size, Image.Resampling.NEAREST))

    def line(self, points: Sequence[Point], colour: str, width: float) -> None:
        self._draw.line(self._zoomed(points), colour, round(width * self._zoom))
        if width >= 2:
            for point in points:
                self.disc(point, width / 2 - 0.4, colour)

    def polygon(self, points: Sequence[Point], colour: str) -> None:
        self._draw.polygon(self._zoomed(points), colour)

    def disc(self, centre: Point, radius: float, colour: str) -> None:
        x, y = centre
        self._draw.ellipse(
            self._zoomed([(x - radius, y - radius), (x + radius, y + radius)]), colour
        )

    def text(self, at: Point, text: str, size: float, colour: str, anchor: str) -> None:
        font = _font(round(size * self._zoom))
        self._draw.text(
            self._zoomed([at])[0], text.translate(_PLAIN_SIGNS), colour, font, _ANCHORS[anchor]
        )

    def finish(self) -> bytes:
        png = io.BytesIO()
        if self._zoom > 1:
            self._canvas.reduce(self._zoom).save(png, "PNG")
        else:
            self._canvas.save(png, "PNG", compress_level=1)
        return png.getvalue()

    def _zoomed(self, points: Sequence[Point]) -> list[Point]:
        return [(x * self._zoom, y * self._zoom) for x, y in points]


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)
