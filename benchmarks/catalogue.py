"""What a catalogue of 2,000 items costs the dashboard, against an empty one: `python -m benchmarks.catalogue`.

Both dashboards run as the installed program and take turns. Processor time is counted, so that a busy machine changes
little. The catalogue is entered as one step, as an import is, so that step is still in the save. Linux only.
"""

import tempfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import product
from pathlib import Path
from statistics import median

import click

from benchmarks.speed import DOWN, UP, Bench, Subject
from benchmarks.stopwatch import Running

MAKES = ("Accatran", "Cadian", "Gothic", "Hesh", "Lathe", "Locke", "Mars", "Ryza", "Sollex", "Voss")
GOODS = ("auspex", "autogun", "chainsword", "flak coat", "lasgun", "laspistol", "rebreather", "rope", "stimm", "vox")
NAMES = [f"{make} {item} mark {mark}" for make, item, mark in product(MAKES, GOODS, range(1, 21))]
EMPTY, FULL = Subject("Empty", 2_000, "maledictum"), Subject(f"{len(NAMES):,} items", 2_000, "maledictum")
ESCAPE = "\x1b"
GOALS = {"`Enter` on a command": "≤ 1.3×", "`Enter` on a purchase that lists its item": "≤ 1.3×"}


def trial(program: Running, number: int) -> Iterator[tuple[str, float]]:
    def spent(*keys: str, words: str = "") -> float:
        before = program.processor_ms()
        for key in keys:
            program.press(key, words)
        return (program.processor_ms() - before) / len(keys)

    program.press(":give Vex solars=+1")
    yield "`Enter` on a command", spent("\r", words="Done")
    program.press(f":buy Vex Trinket{number} price=1")
    yield "`Enter` on a purchase that lists its item", spent("\r", words="Done")
    yield "A cursor key", spent(DOWN, UP)
    yield "`a`, with the odds of each endeavour", spent("a")
    program.press(ESCAPE)
    program.press("S\r")
    yield "A letter typed into the search", spent(*"las")
    program.press(ESCAPE)


@click.command(help=__doc__)
@click.option("--rounds", default=9, show_default=True, type=click.IntRange(1))
def main(rounds: int) -> None:
    samples: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    with tempfile.TemporaryDirectory() as folder, ExitStack() as running:
        bench = Bench(Path(folder))
        for subject in (EMPTY, FULL):
            bench.create(subject)
        lines = [f'catalogue "{name}" price={price} availability=scarce' for price, name in enumerate(NAMES, 1)]
        bench.home.open(FULL.name).batch(lines, "The prices are imported.")
        programs = {subject.column: running.enter_context(bench.play(subject)) for subject in (EMPTY, FULL)}
        for number, column in product(range(rounds), programs):
            for measure, spent in trial(programs[column], number):
                samples[measure][column].append(spent)
    click.echo(f"| Processor time, ms | Goal | {EMPTY.column} | {FULL.column} | Ratio |\n|---|---|---|---|---|")
    for measure, columns in samples.items():
        empty, full = map(median, columns.values())
        click.echo(f"| {measure} | {GOALS.get(measure, '')} | {empty:.1f} | {full:.1f} | {full / empty:.2f}× |")


if __name__ == "__main__":
    main()
