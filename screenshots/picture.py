"""A terminal's cells as a picture. Needs Fira Code, and DejaVu for the few signs that it lacks."""

from html import escape
from io import BytesIO

import resvg_py
from PIL import Image

WIDTH, HEIGHT, MARGIN = 9, 18, 10
FONTS = "Fira Code, DejaVu Sans Mono, DejaVu Sans"
# Blocks are drawn as rectangles, since a font's leave seams: top and height in eighths of a cell, and opacity.
BLOCKS = {block: (7 - at, at + 1, 1) for at, block in enumerate("▁▂▃▄▅▆▇█")} | {
    "▀": (0, 4, 1),
    "▒": (0, 8, 0.55),
    "░": (0, 8, 0.25),
}


def _colour(name, default):
    return default if name == "default" else f"#{name}"


def _cell(cell, x, y):
    ink, paper = _colour(cell.fg, "#d0d0d0"), _colour(cell.bg, "#000000")
    if cell.reverse:
        ink, paper = paper, ink
    under = f'<rect x="{x}" y="{y}" width="{WIDTH}" height="{HEIGHT}" fill="{paper}"/>'
    if cell.data in BLOCKS:
        top, tall, opacity = BLOCKS[cell.data]
        place = f'x="{x}" y="{y + top * HEIGHT / 8}" width="{WIDTH}" height="{tall * HEIGHT / 8}"'
        return under, f'<rect {place} fill="{ink}" opacity="{opacity}"/>'
    weight = ' font-weight="bold"' if cell.bold else ""
    return (
        under,
        f'<text x="{x}" y="{y + 14}" fill="{ink}"{weight}>{escape(cell.data)}</text>' if cell.data.strip() else "",
    )


def picture(screen):
    """A pyte screen as a Pillow image."""
    cells = [
        _cell(screen.buffer[row][column], MARGIN + column * WIDTH, MARGIN + row * HEIGHT)
        for row in range(screen.lines)
        for column in range(screen.columns)
    ]
    size = f'width="{screen.columns * WIDTH + 2 * MARGIN}" height="{screen.lines * HEIGHT + 2 * MARGIN}"'
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="{FONTS}" font-size="14.7"'
        ' shape-rendering="crispEdges">'
        f'<rect {size} fill="{_colour(screen.buffer[0][0].bg, "#000000")}"/>'
        f"{''.join(under for under, _ in cells)}{''.join(over for _, over in cells)}</svg>"
    )
    return Image.open(BytesIO(bytes(resvg_py.svg_to_bytes(svg_string=svg)))).convert("RGB")
