"""The README's bar chart of the routing table."""

from html import escape

from measure import Table

_WIDTH, _LABELS, _BARS, _ROW = 820, 300, 340, 24


def as_svg(table: Table) -> str:
    races = [row.cells for row in table.rows if row.cells[1] and "worker" not in row.cells[2]]
    longest = max(float(cells[4].rstrip("×")) for cells in races)
    height = _ROW * (len(races) + 2) + 8
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {height}" width="{_WIDTH}" '
        'font-family="sans-serif" font-size="13" fill="#1f2937">',
        f'<rect width="{_WIDTH}" height="{height}" fill="#fff"/>',
        f'<text x="{_LABELS}" y="24" font-weight="bold">Times faster than the fastest peer</text>',
    ]
    for index, (work, _, peer, _, ratio, *_) in enumerate(races):
        top, length = _ROW * (index + 1.6), _BARS * float(ratio.rstrip("×")) / longest
        label = escape(work.replace("`", ""))
        bar = f'x="{_LABELS}" y="{top:g}" width="{length:.1f}" height="17"'
        parts += [
            f'<text x="{_LABELS - 8}" y="{top + 13:g}" text-anchor="end">{label}</text>',
            f'<rect {bar} rx="2" fill="#00796b"/>',
            f'<text x="{_LABELS + length + 6:.1f}" y="{top + 13:g}">{ratio} {peer}</text>',
        ]
    return "\n".join([*parts, "</svg>\n"])
