"""Time the installed program beside the floor and an earlier release, with campaigns of each game and of three lengths.

    python -m benchmarks.speed --earlier PATH/TO/0.2.0/factorum

The programs take turns, in an order that rotates, and medians are given. What it prints is in
`docs/development/performance.md`.
"""

import os
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median
from typing import NamedTuple

import click

from benchmarks.campaigns import history, repeated
from benchmarks.stopwatch import Running, timed
from factorum_saves.store.home import Home
from factorum_tui.app import POLL_INTERVAL

FACTORUM = Path(sys.executable).with_name("factorum")
FLOOR_APP = (sys.executable, Path(__file__).with_name("floor.py"))
UP, DOWN = "\x1b[A", "\x1b[B"
IDLE = 0.5  # seconds
SAMPLE_LINES = 2_000

# For each: its arguments, and words of its finished first frame.
REFERENCES = {
    "Toolong": (["sample.log"], f"Line {SAMPLE_LINES - 1}."),
    "Posting": (["--collection", "."], "Send"),
    "Harlequin": (["--no-download-tzdata"], "memory"),
}

Samples = Iterator[tuple[str, float]]
Turn = tuple[str, Callable[[], Samples]]  # a column of the table, and a trial that adds to it
Medians = dict[str, dict[str, float]]  # by measure and column


class Subject(NamedTuple):
    """A campaign, and the program that plays it."""

    column: str
    lines: int
    game: str = "both"
    command: str = "give Vex solars=+1"
    program: Path = FACTORUM

    @property
    def name(self) -> str:
        return f"campaign {self.column}"


FLOOR, EARLIER = "Floor", "0.2.0"
BOTH = Subject("Both games", 20_000)
ALONE = (
    Subject("Maledictum", 20_000, "maledictum"),
    Subject("Rogue Trader", 20_000, "rogue-trader", "give dynasty achievement=+1"),
)
SHORT, LONG = Subject("Both, 2,000", 2_000), Subject("Both, 200,000", 200_000)


class Bench:
    """A scratch folder that is the home of every program, so that none sees the user's own files or settings."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.home = folder, Home(folder / "factorum")
        self.environment = {
            "PATH": os.environ["PATH"],
            "LANG": "C.UTF-8",
            "TERM": "xterm-256color",
            "COLORTERM": "truecolor",
            "HOME": str(folder),
            "FACTORUM_HOME": str(self.home.path),
            "PYTHONPYCACHEPREFIX": str(folder / "bytecode"),  # filled for all alike by a round that does not count
        }
        (folder / "sample.log").write_text("".join(f"Line {number}.\n" for number in range(SAMPLE_LINES)))

    def start(self, *command: str | Path, words: str) -> Running:
        return Running(command, words, self.environment, self.folder)

    def play(self, subject: Subject) -> Running:
        return self.start(subject.program, "play", subject.name, words="Corsairs")

    def call(self, subject: Subject, subcommand: str, *words: str, script: str = "") -> float:
        run = partial(subprocess.run, env=self.environment, check=True, stdout=subprocess.DEVNULL)
        return timed(lambda: run([subject.program, subcommand, subject.name, *words], input=script.encode()))

    def create(self, subject: Subject) -> None:
        self.call(subject, "new", *(() if subject.game == "both" else ("--game", subject.game)))
        self.call(subject, "do", "-", script="\n".join(history(subject.lines, subject.game)))


def at_rest(program: Running, prefix: str = "") -> Samples:
    before = program.processor_ms()
    yield f"{prefix}Idle, bytes a second", program.idle(IDLE) / IDLE
    yield f"{prefix}Idle, % of a core", (program.processor_ms() - before) / IDLE / 10
    yield f"{prefix}Memory, MB", program.megabytes()


def floor(bench: Bench) -> Samples:
    with bench.start(*FLOOR_APP, words="No key yet") as program:
        for _ in range(3):
            repaint = program.press(DOWN, "Key")
            yield "A key, ms", repaint.ms
            yield "A key, bytes", repaint.size
        yield from at_rest(program)


def reference(bench: Bench, path: Path, arguments: list[str], words: str) -> Samples:
    with bench.start(path, *arguments, words=words) as program:
        yield "First frame, ms", program.launch.ms_to_complete
        program.idle(IDLE)
        yield "Memory, MB", program.megabytes()


def launch(start: Callable[[], Running]) -> Samples:
    with start() as program:
        yield "First frame, ms", program.launch.ms_to_complete


def cursor_keys(program: Running) -> Samples:
    repaints = []
    for pane in "2341":
        program.press(pane)
        repaints += [program.press(key) for key in ((UP, UP, DOWN) if pane == "4" else (DOWN, DOWN, UP))]
    yield "A key, ms", median(each.ms for each in repaints)
    yield "A key, bytes", median(each.size for each in repaints)
    yield "The costliest key, bytes", max(each.size for each in repaints)


def dashboard(bench: Bench, subject: Subject) -> Samples:
    with bench.play(subject) as program:
        if subject.lines == BOTH.lines:
            yield from cursor_keys(program)
        for which in ("the first", "a later", "a later"):
            program.press(f":{subject.command}")
            yield f"Enter on {which} command, ms", program.press("\r", "Done").ms
        yield from at_rest(program)
        program.press("4/")
        yield "Searching the whole log, ms", program.press("learnt", "found").ms
        yield "Memory after that search, MB", program.megabytes()
        program.press(f"\r:{subject.command}")
        yield "Enter with that search open, ms", program.press("\r", "Done").ms


def display(bench: Bench, subject: Subject) -> Samples:
    campaign = bench.home.open(subject.name)
    with bench.start(FACTORUM, "display", subject.name, words="Corsairs") as program:
        yield "Display: First frame, ms", program.launch.ms_to_complete
        for step in range(8):
            program.idle(POLL_INTERVAL * step / 8)  # so that saves fall evenly between two polls
            yield "Display: Command to screen, ms", program.after(partial(campaign.run, subject.command)).ms
        yield from at_rest(program, "Display: ")


def shell(bench: Bench, subject: Subject) -> Samples:
    yield "`factorum do`, ms", bench.call(subject, "do", *subject.command.split())


def launches(bench: Bench, subjects: list[Subject]) -> list[Turn]:
    """A launch and a `do` of each program, in every rotation of their order, so that none always follows a pause."""
    opening: list[Turn] = [
        (FLOOR, partial(launch, partial(bench.start, *FLOOR_APP, words="No key yet"))),
        *((each.column, partial(launch, partial(bench.play, each))) for each in subjects),
    ]
    doing: list[Turn] = [(each.column, partial(shell, bench, each)) for each in subjects]
    rotations = (turns[first:] + turns[:first] for first in range(len(opening)) for turns in (opening, doing))
    return [turn for rotation in rotations for turn in rotation]


def sessions(bench: Bench, subjects: list[Subject]) -> list[Turn]:
    return [
        (FLOOR, partial(floor, bench)),
        *((each.column, partial(dashboard, bench, each)) for each in subjects),
        (BOTH.column, partial(display, bench, BOTH)),
    ]


def markdown(*rows: list[str]) -> str:
    heading, *body = (f"| {' | '.join(row)} |" for row in rows)
    return "\n".join([heading, "|---" * len(rows[0]) + "|", *body])


def goals(medians: Medians, columns: list[str]) -> str:
    def times(measure: str, of_the_floor: str) -> list[str]:
        return [f"{medians[measure][each] / medians[of_the_floor][FLOOR]:.2f}×" for each in columns]

    def enter(which: str) -> list[str]:
        taken = medians[f"Enter on {which} command, ms"]
        return [f"+ {taken[each] - medians['A key, ms'][FLOOR]:.0f} ms" for each in columns]

    def growth(measure: str) -> list[str]:
        ratio = medians[measure][LONG.column] / medians[measure][SHORT.column]
        return [f"{ratio:.2f}×" if each == BOTH.column else "" for each in columns]

    frame, do, key = "First frame, ms", "`factorum do`, ms", medians["The costliest key, bytes"]
    return markdown(
        ["Measure", "Goal", *columns],
        ["Launch to a complete first frame, against the floor", "≤ 1.25×", *times(frame, frame)],
        ["`Enter` to saved and repainted, over the floor's key", "≤ + 16 ms", *enter("a later")],
        ["The same, the first time", "≤ + 16 ms", *enter("the first")],
        ["`factorum do`, against the floor's first frame", "≤ 0.5×", *times(do, frame)],
        ["Memory with the whole log searched", "≤ 1.5×", *times("Memory after that search, MB", "Memory, MB")],
        ["The costliest cursor key", "≤ 3 kB", *(f"{key[each] / 1000:.1f} kB" for each in columns)],
        ["At 200,000 commands against 2,000: opening", "≤ 1.3×", *growth(frame)],
        ["The same: `factorum do`", "≤ 1.3×", *growth(do)],
        ["The same: `Enter`", "≤ 1.3×", *growth("Enter on a later command, ms")],
    )


def figures(medians: Medians, columns: list[str]) -> str:
    def cell(measure: str, column: str) -> str:
        figure = medians[measure].get(column)
        return "" if figure is None else f"{figure:,.{0 if figure >= 100 or 'bytes' in measure else 1}f}"

    rows = ([measure, *(cell(measure, column) for column in columns)] for measure in medians)
    return markdown(["Measure", *columns], *rows)


def measure(turns: list[Turn], rounds: int) -> Medians:
    samples: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    with click.progressbar(turns * rounds, file=sys.stderr) as all_turns:
        for column, trial in all_turns:
            for name, figure in trial():
                samples[name][column].append(figure)
    return {name: {column: median(each) for column, each in taken.items()} for name, taken in samples.items()}


PROGRAM = click.Path(exists=True, dir_okay=False, resolve_path=True, path_type=Path)


@click.command(help=__doc__)
@click.option("--rounds", default=3, show_default=True, type=click.IntRange(1))
@click.option("--earlier", type=PROGRAM, help="Also time this `factorum` 0.2.0, from an environment of its own.")
@click.option("--toolong", type=PROGRAM, help="Likewise this `tl`.")
@click.option("--posting", type=PROGRAM, help="Likewise.")
@click.option("--harlequin", type=PROGRAM, help="Likewise.")
def main(rounds: int, earlier: Path | None, **programs: Path | None) -> None:
    compared = [*([BOTH._replace(column=EARLIER, program=earlier)] if earlier else []), BOTH, *ALONE]
    subjects = [*compared, SHORT, LONG]
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(Path(scratch))
        others: list[Turn] = [
            (name.title(), partial(reference, bench, path, *REFERENCES[name.title()]))
            for name, path in programs.items()
            if path
        ]
        for each in (*compared, SHORT):
            bench.create(each)
        bench.home.create(LONG.name, repeated(bench.home.open(BOTH.name).read(), LONG.lines // BOTH.lines))
        first_of_each = [each for each in compared if each.game == BOTH.game]
        measure(launches(bench, first_of_each) + sessions(bench, first_of_each) + others, 1)  # to compile bytecode
        turns = launches(bench, subjects) + sessions(bench, subjects) + others
        medians = measure(turns, rounds)
    click.echo(f"### Against the goals\n\n{goals(medians, [each.column for each in compared])}\n")
    click.echo(f"### As measured\n\n{figures(medians, list(dict(turns)))}")


if __name__ == "__main__":
    main()
