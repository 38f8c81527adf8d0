"""Letters large enough to read across a room."""

from string import ascii_uppercase

from factorum_tui.drawing.spans import Line, Role, styled

ROWS = 5
LETTERS = """
    .#. ##. .## ##. ### ### .### #.# ### ..# #.# #.. #...# #..# .##. ##. .##. ##. .## ### #.# #...# #...# #.# #.# ###
    #.# #.# #.. #.# #.. #.. #... #.# .#. ..# #.# #.. ##.## ##.# #..# #.# #..# #.# #.. .#. #.# #...# #...# #.# #.# ..#
    ### ##. #.. #.# ##. ##. #.## ### .#. ..# ##. #.. #.#.# #.## #..# ##. #..# ##. .#. .#. #.# .#.#. #.#.# .#. .#. .#.
    #.# #.# #.. #.# #.. #.. #..# #.# .#. #.# #.# #.. #...# #..# #..# #.. #.#. #.# ..# .#. #.# .#.#. ##.## #.# .#. #..
    #.# ##. .## ##. ### #.. .### #.# ### .#. #.# ### #...# #..# .##. #.. .#.# #.# ##. .#. ### ..#.. #...# #.# .#. ###
"""
FIGURES = """
    ### .#. ### ### #.# ### ### ### ### ### ... . .. ... ... ... .
    #.# ##. ..# ..# #.# #.. #.. ..# #.# #.# #.# . .. ... .#. ... .
    #.# .#. ### .## ### ### ### ..# ### ### .#. . .. #.# ### ### .
    #.# .#. #.. ..# ..# ..# #.# ..# #.# ..# #.# . .# #.# .#. ... .
    ### ### ### ### ..# ### ### ..# ### ### ... # #. .#. ... ... .
"""
HALVES = {"..": " ", "#.": "▀", ".#": "▄", "##": "█"}


def _glyphs(characters: str, picture: str) -> dict[str, tuple[str, ...]]:
    """The rows of each character, cut from a picture of them side by side."""
    rows = (line.split() for line in picture.strip().splitlines())
    return dict(zip(characters, zip(*rows, strict=True), strict=True))


GLYPHS = _glyphs(ascii_uppercase, LETTERS) | _glyphs("0123456789×.,v+− ", FIGURES)


def _pixels(text: str) -> list[str]:
    return ["".join(GLYPHS[letter][row] + "." for letter in text) for row in range(ROWS)]


def can_draw(text: str) -> bool:
    return all(letter in GLYPHS for letter in text)


def height(scale: int) -> int:
    return -(-ROWS * scale // 2)


def banner(parts: list[tuple[str, Role]], scale: int) -> list[Line]:
    """Text in large letters. A pixel is `scale` cells wide and half as many tall, which makes it square."""
    lines: list[Line] = [[] for _ in range(height(scale))]
    for text, role in parts:
        rows = ["".join(pixel * scale for pixel in row) for row in _pixels(text) for _ in range(scale)]
        rows.append("." * len(rows[0]))
        for at, line in enumerate(lines):
            pairs = zip(rows[2 * at], rows[2 * at + 1], strict=True)
            line += styled("".join(HALVES[upper + lower] for upper, lower in pairs), role)
    return lines
