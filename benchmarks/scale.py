"""How a script and a deep correction grow with the number of items on the sheets: `python -m benchmarks.scale`.

Each runs as the installed program. Processor time is counted, so that a busy machine changes little. Linux only.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median
from typing import NamedTuple

import click

from factorum_saves.history.steps import UNDO_DEPTH

FACTORUM = Path(sys.executable).with_name("factorum")
FEW, MANY = 500, 5_000


class Cost(NamedTuple):
    seconds: float
    megabytes: float  # at the peak


def run(home: str, *words: str, script: str = "") -> Cost:
    environment = os.environ | {"FACTORUM_HOME": home}
    with subprocess.Popen(
        [FACTORUM, *words], env=environment, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL
    ) as call:
        call.stdin.write(script.encode())
        call.stdin.close()
        _, status, usage = os.wait4(call.pid, 0)
    assert status == 0, words
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6)


def trial(items: int) -> tuple[Cost, Cost, Cost]:
    """Enter so many items on one sheet, and then correct the oldest command that `amend` reaches."""
    lines = ["character Vex", *(f'item Vex "Trophy {number}"' for number in range(items))]
    with tempfile.TemporaryDirectory() as home:
        run(home, "new", "saga")
        launch = run(home, "do", "saga", "-")
        script = run(home, "do", "saga", "-", script="\n".join(lines))
        return launch, script, run(home, "do", "saga", "amend", str(len(lines) - UNDO_DEPTH + 1), "name=Relic")


@click.command(help=__doc__)
@click.option("--rounds", default=3, show_default=True, type=click.IntRange(1))
def main(rounds: int) -> None:
    trials = [(*trial(FEW), *trial(MANY)) for _ in range(rounds)]
    launch, few, amend_few, _, many, amend_many = (
        Cost(*map(median, zip(*costs, strict=True))) for costs in zip(*trials, strict=True)
    )
    click.echo(f"| Measure | Goal | {FEW:,} items | {MANY:,} items | Ratio |\n|---|---|---|---|---|")
    for measure, goal, small, large in [
        ("A script that enters them, seconds", "≤ 12×", few.seconds, many.seconds),
        ("The same, less the launch", "≤ 12×", few.seconds - launch.seconds, many.seconds - launch.seconds),
        (f"`amend` {UNDO_DEPTH} steps deep, seconds", "", amend_few.seconds, amend_many.seconds),
        ("The same, MB", "≤ 100 MB", amend_few.megabytes, amend_many.megabytes),
    ]:
        click.echo(f"| {measure} | {goal} | {small:.3g} | {large:.3g} | {large / small:.1f}× |")


if __name__ == "__main__":
    main()
