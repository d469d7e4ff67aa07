"""The pen that writes SVG."""

import base64
import io
from collections.abc import Sequence
from html import escape

from PIL import Image

from gridwalk.render.painter import PAPER, Point

# Up to this many pixels, cells are enlarged here, since not every viewer keeps them crisp.
_MOST_ENLARGED = 2**22


class SvgPen:
    def __init__(self, width: int, height: int) -> None:
        self._parts = [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" font-family="sans-serif">',
            f'<rect width="{width}" height="{height}" fill="{PAPER}"/>',
        ]

    def image(self, cells: Image.Image, scale: int) -> None:
        width, height = cells.width * scale, cells.height * scale
        if width * height <= _MOST_ENLARGED:
            cells = cells.resize((width, height), Image.Resampling.NEAREST)
        png = io.BytesIO()
        cells.save(png, "PNG", compress_level=3)
        self._parts.append(
            f'<image width="{width}" height="{height}" style="image-rendering:pixelated" '
            f'href="data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}"/>'
        )

    def line(self, points: Sequence[Point], colour: str, width: float) -> None:
        self._parts.append(
            f'<polyline points="{_listed(points)}" fill="none" stroke="{colour}" '
            f'stroke-width="{width:g}" stroke-linejoin="round" stroke-linecap="round"/>'
        )

    def polygon(self, points: Sequence[Point], colour: str) -> None:
        self._parts.append(f'<polygon points="{_listed(points)}" fill="{colour}"/>')

    def disc(self, centre: Point, radius: float, colour: str) -> None:
        x, y = centre
        self._parts.append(f'<circle cx="{x:g}" cy="{y:g}" r="{radius:g}" fill="{colour}"/>')

    def text(self, at: Point, text: str, size: float, colour: str, anchor: str) -> None:
        self._parts.append(
            f'<text x="{at[0]:g}" y="{at[1] + 0.35 * size:g}" font-size="{size:g}" '
            f'fill="{colour}" text-anchor="{anchor}">{escape(text)}</text>'
        )

    def finish(self) -> bytes:
        return "\n".join([*self._parts, "</svg>\n"]).encode()


def _listed(points: Sequence[Point]) -> str:
    return " ".join(f"{x:g},{y:g}" for x, y in points)
