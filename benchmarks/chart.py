"""The README's chart: for each kind of work, a dot for every row of the manual's tables."""

import math
import re
from collections.abc import Iterator
from html import escape

_WIDTH, _LEFT, _RIGHT, _ROW, _TOP = 820, 290, 770, 26, 56
_LEAST, _MOST = 0.04, 12_000
# A label, the table, and what its rows' work must begin with.
_KINDS = [
    ("Real maps, reused Grid", "Routing", "`EIGHT`"),
    (
        "Real maps, a new Grid for each query",
        "A new grid for each query",
        "(?!.*×)",
    ),
    ("Berlin with costs or KING, reused", "Costs and other moves", "Berlin, `"),
    ("Any angle, beside eight-move search", "Any angle", "(?!Geometric|40 blocks)"),
    ("FOUR at 2048×2048, new", "Routing", "`FOUR`|`distances`"),
    ("Costs, fields and KING at 1536×1536, new", "Costs and other moves", "`"),
    ("Small grids with no costs, new", "A new grid for each query", "`EIGHT`, \\d+×"),
]


def as_svg(page: str) -> str:
    kinds = list(_ratios(page))
    height = _TOP + _ROW * len(kinds) + 10
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {height}" width="{_WIDTH}" '
        'font-family="sans-serif" font-size="13" fill="#1f2937">',
        f'<rect width="{_WIDTH}" height="{height}" fill="#fff"/>',
        f'<text x="{_LEFT}" y="20" font-weight="bold">Times faster than the fastest peer</text>',
        '<text x="8" y="20">A sweep shows its worst, mean and best</text>',
    ]
    for tick in (0.1, 1, 10, 100, 1000):
        x, colour = _place(tick), "#1f2937" if tick == 1 else "#e5e7eb"
        parts += [
            f'<path d="M{x:.1f} {_TOP - 10}V{height - 6}" stroke="{colour}"/>',
            f'<text x="{x:.1f}" y="{_TOP - 15}" text-anchor="middle">{tick:g}×</text>',
        ]
    for index, (label, ratios) in enumerate(kinds):
        y, worst, best = _TOP + _ROW * index + 8, min(ratios), max(ratios)
        left, right = _place(worst), _place(best)
        parts += [
            f'<text x="8" y="{y + 4}">{escape(label)}</text>',
            f'<path d="M{left:.1f} {y}H{right:.1f}" stroke="#9aa3b0" stroke-width="2"/>',
            *(
                f'<circle cx="{_place(ratio):.1f}" cy="{y}" r="4" '
                f'fill="{"#00796b" if ratio >= 1 else "#d81b60"}"/>'
                for ratio in ratios
            ),
            f'<text x="{left - 8:.1f}" y="{y + 4}" text-anchor="end">{worst:.2g}</text>',
            f'<text x="{right + 8:.1f}" y="{y + 4}">{float(format(best, ".2g")):,g}</text>',
        ]
    return "\n".join([*parts, "</svg>\n"])


def _ratios(page: str) -> Iterator[tuple[str, list[float]]]:
    for label, title, pattern in _KINDS:
        rows = [cells for cells in _rows(page, title) if cells[1] and re.match(pattern, cells[0])]
        yield label, [float(cells[4].rstrip("×")) for cells in rows]
    for size, use, *figures, _ in _rows(page, "The sweep"):
        yield f"Sweep at {size}, {use}", [float(x.rstrip("×")) for x in figures]


def _rows(page: str, title: str) -> list[list[str]]:
    table = re.search(rf"^## {title}\n.*?^(\|[^\n]*(?:\n\|[^\n]*)*)", page, re.M | re.S)
    assert table
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in table[1].split("\n")[2:]]


def _place(ratio: float) -> float:
    return _LEFT + (_RIGHT - _LEFT) * math.log(ratio / _LEAST) / math.log(_MOST / _LEAST)
