"""Letters large enough to read across a room."""

from factorum_tui.drawing.spans import Line, Role, styled

ROWS = 5
_SHAPES = {
    "0": "### #.# #.# #.# ###",
    "1": ".#. ##. .#. .#. ###",
    "2": "### ..# ### #.. ###",
    "3": "### ..# .## ..# ###",
    "4": "#.# #.# ### ..# ..#",
    "5": "### #.. ### ..# ###",
    "6": "### #.. ### #.# ###",
    "7": "### ..# ..# ..# ..#",
    "8": "### #.# ### #.# ###",
    "9": "### #.# ### ..# ###",
    "A": ".#. #.# ### #.# #.#",
    "B": "##. #.# ##. #.# ##.",
    "C": ".## #.. #.. #.. .##",
    "D": "##. #.# #.# #.# ##.",
    "E": "### #.. ##. #.. ###",
    "F": "### #.. ##. #.. #..",
    "G": ".### #... #.## #..# .###",
    "H": "#.# #.# ### #.# #.#",
    "I": "### .#. .#. .#. ###",
    "J": "..# ..# ..# #.# .#.",
    "K": "#.# #.# ##. #.# #.#",
    "L": "#.. #.. #.. #.. ###",
    "M": "#...# ##.## #.#.# #...# #...#",
    "N": "#..# ##.# #.## #..# #..#",
    "O": ".##. #..# #..# #..# .##.",
    "P": "##. #.# ##. #.. #..",
    "Q": ".##. #..# #..# #.#. .#.#",
    "R": "##. #.# ##. #.# #.#",
    "S": ".## #.. .#. ..# ##.",
    "T": "### .#. .#. .#. .#.",
    "U": "#.# #.# #.# #.# ###",
    "V": "#...# #...# .#.#. .#.#. ..#..",
    "W": "#...# #...# #.#.# ##.## #...#",
    "X": "#.# #.# .#. #.# #.#",
    "Y": "#.# #.# .#. .#. .#.",
    "Z": "### ..# .#. #.. ###",
    "×": "... #.# .#. #.# ...",
    ".": ". . . . #",
    ",": ".. .. .. .# #.",
    "v": "... ... #.# #.# .#.",
    "+": "... .#. ### .#. ...",
    "−": "... ... ### ... ...",
    " ": ". . . . .",
}
HALVES = {"..": " ", "#.": "▀", ".#": "▄", "##": "█"}


def _pixels(text: str) -> list[str]:
    return ["".join(_SHAPES[letter].split()[row] + "." for letter in text) for row in range(ROWS)]


def can_draw(text: str) -> bool:
    return all(letter in _SHAPES for letter in text)


def height(scale: int) -> int:
    return -(-ROWS * scale // 2)


def banner(parts: list[tuple[str, Role]], scale: int) -> list[Line]:
    """Text in large letters. A pixel is `scale` cells wide and half as many tall, which makes it square."""
    lines: list[Line] = [[] for _ in range(height(scale))]
    for text, role in parts:
        rows = ["".join(pixel * scale for pixel in row) for row in _pixels(text) for _ in range(scale)]
        rows.append("." * len(rows[0]))
        for at, line in enumerate(lines):
            line += styled(
                "".join(HALVES[upper + lower] for upper, lower in zip(rows[2 * at], rows[2 * at + 1], strict=True)),
                role,
            )
    return lines
