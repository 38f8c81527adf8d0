"""Photograph the pages in Chromium: `python -m screenshots.browser [FOLDER]`.

With a folder it takes every page there, in both themes and for each game. Without, it renews the manual's pictures.
"""

import io
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, sync_playwright

from factorum_saves import demo
from factorum_saves.store.home import Home
from factorum_web.pages import TABS
from tests.web.serving import Server

PHONE, TELEVISION = {"width": 360, "height": 740}, {"width": 1920, "height": 1080}
GAP, BACKGROUND = 16, "#66563f"
FOLDER = Path(__file__).parent

# For each demo: a seat, the answers of a proposal, and commands whose news the display shows.
TABLES = {
    "demo-maledictum": (
        "Ilse Varrow",
        {"+kind": "income", "skill": "Navigation"},
        [["roll 10 d100=77", "roll 11 d100=12"], ["advance", "resolve", "mission start"]],
    ),
    "demo-rogue-trader": (
        "Cato Ashgrave",
        {"+kind": "background", "name": "Salvage the hulk", "hirelings": "Salt Surveyors"},
        [["roll 4 d100=22 outcome=10 time=50 severity=20 d5=2"], ["advance days=300", "resolve 2"]],
    ),
}


def pictures(browser: Browser, server: Server, theme: str) -> Iterator[tuple[str, bytes]]:
    who, answers, news = TABLES[server.campaign.name]
    link, query = server.link(who), ""
    phone = browser.new_page(viewport=PHONE, color_scheme=theme, is_mobile=True)
    phone.goto(f"{link}propose")
    yield "form-0", phone.screenshot()
    for step, (key, value) in enumerate(answers.items(), 1):
        query += f"a.{key.replace('+', '%2B')}={value}&"
        phone.goto(f"{link}propose?{query}")
        yield f"form-{step}", phone.screenshot()
    server.send(link, answers)
    for tab in TABS:
        phone.goto(link + tab)
        yield tab, phone.screenshot()
    television = browser.new_page(viewport=TELEVISION, reduced_motion="reduce")
    television.goto(f"{server.link()}?theme={theme}")
    yield "display", television.screenshot()
    for step, lines in enumerate(news):
        television.wait_for_selector("[data-connected=yes]")
        server.campaign.script(lines)
        television.wait_for_timeout(500)
        yield f"arrival-{step}", television.screenshot()
        television.reload()
        yield f"display-{step}", television.screenshot()


def abreast(screens: list[Image.Image]) -> Image.Image:
    """Side by side, each at the height of the first."""
    height = screens[0].height
    scaled = [each.resize((round(each.width * height / each.height), height)) for each in screens]
    sheet, left = Image.new("RGB", (sum(each.width + GAP for each in scaled) + GAP, height + 2 * GAP), BACKGROUND), GAP
    for each in scaled:
        sheet.paste(each, (left, GAP))
        left += each.width + GAP
    return sheet


def main() -> None:
    taken = {}
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for name in TABLES:
            for theme in ("light", "dark"):
                with (
                    tempfile.TemporaryDirectory() as folder,
                    Server(demo.open_demo(Home(Path(folder)), name)) as server,
                ):
                    prefix = f"{name.removeprefix('demo-')}-{theme}"
                    taken |= {f"{prefix}-{page}": shot for page, shot in pictures(browser, server, theme)}
    if len(sys.argv) > 1:
        for name, shot in taken.items():
            Path(sys.argv[1], f"{name}.png").write_bytes(shot)
        return
    chosen = ("maledictum-light-now", "maledictum-light-form-0", "rogue-trader-dark-group", "maledictum-dark-form-2")
    phones = [Image.open(io.BytesIO(taken[each])) for each in chosen]
    abreast(phones).save(FOLDER / "phones.png", optimize=True)
    television = taken["rogue-trader-dark-display"]
    (FOLDER / "television.png").write_bytes(television)
    dashboard = Image.open(FOLDER / "dashboard.png")  # drawn by `screenshots.shoot`
    abreast([dashboard, phones[0], Image.open(io.BytesIO(television))]).save(FOLDER / "overview.png", optimize=True)


if __name__ == "__main__":
    main()
