"""Time the server beside the terminal's display, on a campaign of 2,000 commands.

    python -m benchmarks.web

The trials take turns, and medians are given. It needs Chromium and Playwright. The figures go in
`docs/development/performance.md`.
"""

import asyncio
import os
import shutil
import tempfile
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack
from functools import partial
from itertools import chain, cycle, islice, product
from pathlib import Path
from statistics import median

import click
from playwright.sync_api import Browser, sync_playwright
from websockets.asyncio.client import connect

from benchmarks.campaigns import history
from benchmarks.speed import FACTORUM, SHORT, Bench, Samples
from factorum_saves.store.campaign import Campaign
from factorum_tui.app import POLL_INTERVAL
from factorum_web.pages import TABS
from tests.web.serving import Server

SAVES = 16
SEATS = ("Vex", "Mira", "Oda", "Dane")

# Notes the moment of the first frame after each update.
STOPWATCH = """document.getElementById("live").addEventListener("updated", () =>
    requestAnimationFrame(() => console.log(performance.timeOrigin + performance.now())))"""


def change(campaign: Campaign) -> None:
    """One that shows on every page."""
    campaign.run(f"campaign title=Saga{os.urandom(3).hex()}")


def pause(step: int) -> float:
    """So that saves fall evenly between two polls."""
    return 0.12 + POLL_INTERVAL * step / SAVES


def terminal(bench: Bench, campaign: Campaign) -> Samples:
    with bench.start(FACTORUM, "display", campaign.name, words="Corsairs") as program:
        for step in range(SAVES):
            program.idle(pause(step))
            yield "Command to the terminal's display, ms", program.after(partial(change, campaign), "Saga").ms


def chromium(browser: Browser, campaign: Campaign) -> Samples:
    with Server(campaign) as server, browser.new_context(viewport={"width": 360, "height": 740}) as phone:
        page, requests = phone.new_page(), []
        page.on("requestfinished", lambda request: requests.append(request))
        page.goto(server.link(SEATS[0]))
        page.wait_for_selector("[data-connected=yes]")
        sizes = [each.sizes() for each in requests]
        yield (
            "A seat's first load, kB",
            sum(each["responseBodySize"] + each["responseHeadersSize"] for each in sizes) / 1e3,
        )
        yield "Requests to another host", sum(not each.url.startswith(server.base) for each in requests)
        page.evaluate(STOPWATCH)
        for step in range(SAVES):
            time.sleep(pause(step))
            with page.expect_console_message() as frame:
                start = time.time()
                change(campaign)
            yield "Command to Chromium's next frame, ms", float(frame.value.text) - start * 1000


async def _delays(server: Server, count: int) -> tuple[list[float], float]:
    """Until the last of so many pages has its update; and the server's megabytes while they are open."""
    kinds = [(server.link(), ""), *product(map(server.link, SEATS), TABS)]
    async with AsyncExitStack() as stack:
        sockets, delays = [], []
        for link, name in islice(cycle(kinds), count):
            address = f"ws{link.removeprefix('http')}live?page={name}"
            sockets.append(await stack.enter_async_context(connect(address, origin=server.base, proxy=None)))
            await sockets[-1].recv()
        for step in range(SAVES):
            await asyncio.sleep(pause(step))
            start = time.perf_counter()
            change(server.campaign)
            for each in sockets:
                await each.recv()
            delays.append((time.perf_counter() - start) * 1000)
        resident = int(Path(f"/proc/{server.process.pid}/statm").read_text().split()[1])
        return delays, resident * os.sysconf("SC_PAGE_SIZE") / 1e6


def crowd(campaign: Campaign, count: int) -> Samples:
    with Server(campaign) as server, ThreadPoolExecutor() as pool:  # Playwright has this thread's event loop
        delays, megabytes = pool.submit(asyncio.run, _delays(server, count)).result()
    yield from ((f"{count} open: command to the last page's update, ms", each) for each in delays)
    yield f"{count} open: the server's memory, MB", megabytes


@click.command(help=__doc__)
@click.option("--rounds", default=5, show_default=True, type=click.IntRange(1))
def main(rounds: int) -> None:
    samples = defaultdict(list)
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        bench, browser = Bench(Path(scratch)), playwright.chromium.launch(executable_path=shutil.which("chromium"))
        campaign = bench.home.create("saga")
        campaign.script(history(SHORT.lines))
        list(terminal(bench, campaign))  # which fills the cache of bytecode
        for _ in range(rounds):
            trials = (terminal(bench, campaign), chromium(browser, campaign), crowd(campaign, 1), crowd(campaign, 50))
            for measure, figure in chain(*trials):
                samples[measure].append(figure)
    click.echo("| Measure | Median |\n|---|---|")
    for measure, figures in samples.items():
        click.echo(f"| {measure} | {median(figures):.1f} |")


if __name__ == "__main__":
    main()
