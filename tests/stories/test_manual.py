"""The manual is true: its tables are current, its links lead somewhere, and its examples run."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from docs import generate
from factorum_core.engine.rulebook import full_rulebook, rulebook_of
from tests.stories.tutorial import Step, steps_and_pictures

BOOK = full_rulebook()
ROOT = Path(__file__).parents[2]
PAGES = {
    page.name: page for page in [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]
}


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", PAGES[page].read_text(encoding="utf-8"), re.DOTALL)


@pytest.mark.parametrize("page", ["keys.md", "commands.md"])
def test_the_generated_tables_are_current(page):
    text = PAGES[page].read_text(encoding="utf-8")
    assert generate.GENERATED.search(text)
    assert generate.regenerated(text) == text, "run `make docs`"


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```", "", PAGES[page].read_text(encoding="utf-8"), flags=re.DOTALL)
    for target, heading in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
        path = PAGES[page].parent / target if target else PAGES[page]
        assert path.exists(), target
        if heading:
            titles = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
            assert heading in (re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles)


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "factorum")])
def test_a_page_s_commands_run(page, campaign, cli):
    result = cli("do", "saga", "-", stdin="".join(blocks(page, "factorum")))
    assert (result.exit_code, result.stderr) == (0, "")


@pytest.mark.parametrize("page", [page for page in PAGES if "$ factorum" in "".join(blocks(page, "console"))])
def test_a_page_s_shell_examples_run(page, cli, table, tmp_path, monkeypatch):
    """Those that name a file or backup of the reader's own may be refused, but none may be wrong usage."""
    monkeypatch.chdir(shutil.copytree(ROOT / "examples", tmp_path / "clone" / "examples").parent)
    for line in re.findall(r"^\$ factorum (.*)", "".join(blocks(page, "console")), re.MULTILINE):
        result = cli(*shlex.split(re.split(r" [>|&]", line)[0], comments=True))
        own = re.search(r"^(new|restore)|^(import|invite)(?!.*examples/)|--downtime", line)
        assert result.exit_code in ((0, 1) if own else (0,)), (line, result.stderr)


def follow(screen, text):
    """Play the numbered steps of the text, and look for each step's bold words on the screen."""
    for step in (part for part in steps_and_pictures(text) if isinstance(part, Step)):
        unseen = [words for words in step.shown if not screen.shows(words)]
        for keys in step.keys:
            screen.keys(keys)
            unseen = [words for words in unseen if not screen.shows(words)]
        assert not unseen, screen.text
    return screen


def section(page, heading):
    return PAGES[page].read_text(encoding="utf-8").split(f"## {heading}\n")[1].partition("\n## ")[0]


def test_a_first_evening_of_imperium_maledictum_and_its_corrections_play_as_written(dashboard):
    screen = follow(dashboard(None), PAGES["first-maledictum.md"].read_text(encoding="utf-8"))
    assert (screen["downtime"], screen["characters/Vex/solars"], screen["characters/Vex/xp"]) == (2, 1200, 50)
    assert screen.shows("The cult fled down the drains.") and screen.shows("advances Awareness to 36")
    follow(screen.keys("⎋"), section("fixing-mistakes.md", "A wrong die"))
    follow(screen, section("fixing-mistakes.md", "A wrong name or figure"))
    assert screen["characters/Vexis/solars"] == 1300


def test_a_first_evening_of_rogue_trader_plays_as_written(dashboard):
    screen = follow(dashboard(None), PAGES["first-rogue-trader.md"].read_text(encoding="utf-8"))
    assert (screen["ventures/The Cold Trade/earned"], screen["endeavours"]) == (100, [])
    assert screen["characters/Sabe/skills/Command/total"] == 35
    assert screen.shows("The High Factorum reports on “End Pirates”")


def test_the_example_endeavour_plays_once_it_is_listed(gm, monkeypatch):
    written = {}
    exec(next(block for block in blocks("architecture.md", "python") if "class Scavenge" in block), written)
    for book in (BOOK, rulebook_of("maledictum")):
        monkeypatch.setitem(book.kinds, "scavenge", written["Scavenge"]())
    screen = gm("skill Vex Awareness total=30").keys("a [endeavour: Scavenge] [ruin: Hab 9] ✓ ␣ [d100: 21] ✓ ␣ ✓ ␣ ✓")
    assert screen["characters/Vex/solars"] == 1150


ORDER = ["declare scout who=Mira area=Docks", "cancel 1", "declare background who=Dane name=Trade days=30"]
SETTINGS = {
    "cancel": ["declare income who=Vex skill=Stealth"],
    "roll": ["declare income who=Vex skill=Stealth"],
    "final": ["declare craft who=Orl item=Auspex price=100 availability=common needed=1", "roll 1 d100=12"],
    "resolve": ["declare scout who=Vex area=Docks", "advance"],
    "spend": ["boon Vex advantage Stealth", "mission start"],
    "assist": ORDER,
    **dict.fromkeys(("late-assist", "adjust", "report", "hold"), (*ORDER, "roll 2")),
    **dict.fromkeys(("degrade", "visit"), ("base Den",)),
    "overrule": ['misfortune "Tithe audit" limit=6'],
    "rename": ["item Vex Lasgun"],
    "remove": ["item Vex Lasgun"],
    "redo": ["undo"],
    "learn": ["give Vex xp=+500"],
    "sell": ["item Vex Lasgun"],
    **dict.fromkeys(("objective", "award"), ('venture "The Cold Trade"',)),
    "conclude": ['venture "The Cold Trade"', 'award "The Cold Trade" points=900'],
    "component": ["asset Orsolo kind=ship"],
    "upkeep": ["asset Armsmen"],
}


@pytest.mark.parametrize("verb", BOOK.verbs.values(), ids=BOOK.verbs)
def test_each_verb_s_example_runs(table, verb):
    table.script(list(SETTINGS.get(verb.name, [])))
    example = BOOK.example(verb)
    if verb.name == "amend":
        table.script(SETTINGS["roll"] + ["roll 1 d100=23"])
        example = example.replace("12", str(table.read().history.next_number - 1))
    result = table.run(example)
    assert result.entries or result.notice
