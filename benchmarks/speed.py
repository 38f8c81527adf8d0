"""Time the installed program beside the floor, with a long campaign and one ten times as long.

    python -m benchmarks.speed

The programs take turns, and medians are given. The figures go in `docs/performance.md`.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median

import click

from benchmarks.durability import long_campaign
from benchmarks.stopwatch import Running, timed
from factorum_saves.store.campaign import Campaign
from factorum_saves.store.home import Home
from factorum_tui.terminal.watcher import INTERVAL

FACTORUM = Path(sys.executable).with_name("factorum")
SHORT, LONG = 2_000, 20_000
UP, DOWN = "\x1b[A", "\x1b[B"
IDLE = 1.0  # seconds
COMMAND = "give Vex solars=+1"

# What is on the table when the history ends, so that every pane has rows, odds and dials to draw.
PRESENT = """\
misfortune "Tithe audit" start=1 limit=6 open=yes
misfortune Corsairs start=3 limit=7
misfortune "Cult below decks" start=1 limit=5 every=45 hidden=yes
skill Oda "Tech (Engineering)" total=50 advances=2
declare craft who=Oda item=Auspex price=900 availability=rare needed=7 waive=yes
declare background who=Dane name="Chart the Pale Shoals" months=8 profit=2 achievement=300
declare income who=Vex skill=Stealth
declare income who=Mira skill=Stealth
declare bank who=Vex amount=500 risk=10
declare worship who=Mira
""".splitlines()

# For each: its arguments, and words of its finished first frame.
REFERENCES = {
    "Toolong": (["sample.log"], f"Line {SHORT - 1}."),
    "Posting": (["--collection", "."], "Send"),
    "Harlequin": (["--no-download-tzdata"], "memory"),
}

Samples = Iterator[tuple[str, float]]
Turn = tuple[str, Callable[[], Samples]]  # a column of the table, and a trial that adds to it


def history(lines: int) -> list[str]:
    """About so many lines of play, ending in the middle of a downtime."""
    played = []
    for line in long_campaign():
        played.append(line)
        if len(played) >= lines - len(PRESENT) and line == "mission end":
            break
    return played + PRESENT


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
        (folder / "sample.log").write_text("".join(f"Line {number}.\n" for number in range(SHORT)))

    def start(self, *command: str | Path, words: str) -> Running:
        return Running(command, words, self.environment, self.folder)

    def call(self, *words: str, script: str = "") -> float:
        run = partial(subprocess.run, env=self.environment, check=True, stdout=subprocess.DEVNULL)
        return timed(lambda: run([FACTORUM, *words], input=script.encode()))


def at_rest(program: Running, prefix: str = "") -> Samples:
    before = program.processor_ms()
    yield f"{prefix}Idle, bytes a second", program.idle(IDLE) / IDLE
    yield f"{prefix}Idle, % of a core", (program.processor_ms() - before) / IDLE / 10
    yield f"{prefix}Memory, MB", program.megabytes()


def floor(bench: Bench) -> Samples:
    with bench.start(sys.executable, Path(__file__).with_name("floor.py"), words="No key yet") as program:
        yield "First frame, ms", program.first_frame.ms
        yield "First frame, bytes", program.first_frame.size
        for _ in range(3):
            repaint = program.press(DOWN, "Key")
            yield "A key, ms", repaint.ms
            yield "A key, bytes", repaint.size
        yield from at_rest(program)


def reference(bench: Bench, path: Path, arguments: list[str], words: str) -> Samples:
    with bench.start(path, *arguments, words=words) as program:
        yield "First frame, ms", program.first_frame.ms
        program.idle(IDLE)
        yield "Memory, MB", program.megabytes()


def dashboard(bench: Bench, campaign: Campaign) -> Samples:
    with bench.start(FACTORUM, "play", campaign.name, words="Corsairs") as program:
        yield "First frame, ms", program.first_frame.ms
        yield "First frame, bytes", program.first_frame.size
        sizes = []
        for number, pane in (("2", "endeavours"), ("3", "misfortunes"), ("4", "log"), ("1", "roster")):
            program.press(number)
            for key in (UP, UP, DOWN) if pane == "log" else (DOWN, DOWN, UP):
                repaint = program.press(key)
                sizes.append(repaint.size)
                yield f"A key in the {pane}, ms", repaint.ms
        yield from (("A key, bytes", median(sizes)), ("The costliest key, bytes", max(sizes)))
        for which in ("the first", "a later", "a later"):  # the first loads the library for locks
            program.press(f":{COMMAND}")
            yield f"Enter on {which} command, ms", program.press("\r", "Done").ms
        yield from at_rest(program)
        program.press("4/")
        yield "Searching the whole log, ms", program.press("venture", "found").ms
        yield "Memory after that search, MB", program.megabytes()
        program.press(f"\r:{COMMAND}")
        yield "Enter with that search open, ms", program.press("\r", "Done").ms


def display(bench: Bench, campaign: Campaign) -> Samples:
    with bench.start(FACTORUM, "display", campaign.name, words="Corsairs") as program:
        yield "Display: First frame, ms", program.first_frame.ms
        for step in range(16):
            program.idle(INTERVAL * step / 16)  # so that saves fall evenly between two polls
            before = program.processor_ms()
            yield "Display: Command to screen, ms", program.after(partial(campaign.run, COMMAND)).ms
            yield "Display: An update's processor time, ms", program.processor_ms() - before
        yield from at_rest(program, "Display: ")


def shell(bench: Bench, campaign: Campaign, script: str) -> Samples:
    for _ in range(3):
        yield "`factorum do`, ms", bench.call("do", campaign.name, *COMMAND.split())
        yield "The write path alone, ms", timed(partial(campaign.run, COMMAND))
        yield "Reading the save alone, ms", timed(campaign.read)
    yield "Exporting the log, ms", bench.call("export", campaign.name, "--format", "md")
    empty = bench.home.create("empty")
    yield "The history as one script, ms", bench.call("do", empty.name, "-", script=script)
    shutil.rmtree(empty.folder)


def trials(bench: Bench, references: dict[str, Path]) -> list[Turn]:
    """Trials that are compared stand next to each other, to meet the same load."""
    scripts = {f"{lines:,} commands": history(lines) for lines in (SHORT, LONG)}
    campaigns = {column: bench.home.create(column) for column in scripts}
    for column, campaign in campaigns.items():
        campaign.script(scripts[column])
    found: list[Turn] = [("Floor", partial(floor, bench))]
    for trial in (dashboard, display):
        found += [(column, partial(trial, bench, campaign)) for column, campaign in campaigns.items()]
    found += [(column, partial(shell, bench, each, "\n".join(scripts[column]))) for column, each in campaigns.items()]
    found += [(name, partial(reference, bench, path, *REFERENCES[name])) for name, path in references.items()]
    return found


def table(samples: dict[str, dict[str, list[float]]], columns: list[str]) -> Iterator[str]:
    """In Markdown."""
    yield f"| Measure | {' | '.join(columns)} |"
    yield "|---" * (len(columns) + 1) + "|"
    for measure, taken in samples.items():
        medians = {column: median(figures) for column, figures in taken.items()}
        places = 0 if "bytes" in measure else 1
        cells = {column: f"{figure:,.{0 if figure >= 100 else places}f}" for column, figure in medians.items()}
        yield f"| {measure} | {' | '.join(cells.get(column, '') for column in columns)} |"


PROGRAM = click.Path(exists=True, dir_okay=False, resolve_path=True, path_type=Path)


@click.command(help=__doc__)
@click.option("--rounds", default=7, show_default=True, type=click.IntRange(1))
@click.option("--toolong", type=PROGRAM, help="Also time this `tl`, from an environment of its own.")
@click.option("--posting", type=PROGRAM, help="Likewise.")
@click.option("--harlequin", type=PROGRAM, help="Likewise.")
def main(rounds: int, **programs: Path | None) -> None:
    references = {name.title(): program for name, program in programs.items() if program}
    samples: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    with tempfile.TemporaryDirectory() as scratch:
        turns = trials(Bench(Path(scratch)), references)
        with click.progressbar(range(1 + rounds), file=sys.stderr) as numbers:
            for number in numbers:
                for column, trial in turns:
                    for measure, figure in trial():
                        if number:
                            samples[measure][column].append(figure)
    click.echo("\n".join(table(samples, list(dict(turns)))))


if __name__ == "__main__":
    main()
