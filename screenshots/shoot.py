"""Redraw every picture in this folder by playing the real program on a pseudo-terminal: `make screenshots`."""

import sys
import tempfile
from functools import partial
from pathlib import Path

from PIL import Image

from screenshots.picture import picture
from tests.stories.tutorial import Step, steps_and_pictures
from tests.stories.typist import FREE_TEXT
from tests.terminal import Terminal

FOLDER = Path(__file__).parent
TUTORIALS = sorted((FOLDER.parent / "docs").glob("first-*.md"))
PROGRAM = Path(sys.executable).with_name("factorum")
BYTES = {"⏎": "\r", "␣": " ", "⇥": "\t", "⌫": "\x7f", "⎋": "\x1b", "↑": "\x1b[A", "↓": "\x1b[B"}
SETTLED = 0.4
# The recording: the keys that lead to each frame, and the seconds for which it stays.
RECORDING = [
    ("", 2), ("a", 2), ("tr", 1), ("⏎", 1.5), ("⏎", 1), ("␣", 1), ("23", 2), ("⏎", 1), ("␣ 44", 1.5), ("⏎ ␣ 31", 1.5),
    ("⏎ ␣", 1.5), ("⏎ ␣", 2.5), ("⏎", 2), ("␣", 1.5), ("⏎", 3), ("⏎", 2), ("m", 1), ("⏎", 2),
    ("23 ⏎", 4),
]  # fmt: skip


def play(terminal, story):
    for at, part in enumerate(FREE_TEXT.split(story)):
        terminal.send(part if at % 2 else "".join(BYTES.get(sign, sign) for sign in "".join(part.split())))
    terminal.read(SETTLED)
    return picture(terminal.screen)


def save(image, name):
    image.quantize(128, dither=Image.Dither.NONE).save(FOLDER / name, optimize=True)


def opened(home, size, *arguments):
    terminal = Terminal(PROGRAM, *arguments, size=size, env={"FACTORUM_HOME": home, "COLORTERM": "truecolor"})
    return terminal.wait_for("─" if arguments else "━")


def tutorial(page, home):
    """Each picture on the page shows the screen after the keys above it."""
    with opened(home, (80, 24)) as terminal:
        for part in steps_and_pictures(page.read_text("utf-8")):
            if isinstance(part, Step):
                image = play(terminal, " ".join(part.keys))
            else:
                save(image, part)


def demo(home):
    with opened(home, (120, 36), "demo") as terminal:
        save(play(terminal, ""), "dashboard.png")
    with opened(home, (120, 36), "display", "demo") as terminal:
        save(play(terminal, ""), "display.png")
    with opened(home, (100, 30), "seat", "demo", "--as", "Ilse Varrow") as terminal:
        save(play(terminal, "a tr ⏎ ⏎"), "seat.png")


def recording(home):
    with opened(home, (80, 24), "demo") as terminal:
        first, *rest = (play(terminal, keys).quantize(64, dither=Image.Dither.NONE) for keys, _ in RECORDING)
    lengths = [int(seconds * 1000) for _, seconds in RECORDING]
    first.save(FOLDER / "downtime.gif", save_all=True, append_images=rest, duration=lengths, loop=0, optimize=True)


if __name__ == "__main__":
    for scene in (*(partial(tutorial, page) for page in TUTORIALS), demo, recording):
        with tempfile.TemporaryDirectory() as folder:
            scene(folder)
