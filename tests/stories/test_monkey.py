"""Random keys on two dashboards at once: no crash, and no commit but the one that was on screen."""

import copy
import random
import shlex
from contextlib import suppress
from types import SimpleNamespace

import pytest

from factorum_core.engine.apply import apply
from factorum_core.engine.rulebook import GAMES
from factorum_core.forms.form import Commit
from factorum_core.language.parsing import parse
from factorum_core.model.errors import Refusal
from factorum_saves import demo
from factorum_saves.store.campaign import Campaign
from factorum_tui.prompt.prompt import Prompt
from tests.core.random_play import random_lines
from tests.stories.test_hands import random_story

pytestmark = pytest.mark.usefixtures("unwatched")

OPENERS = [
    "␣",
    "␣",
    "␣",
    "a",
    "A",
    "S",
    "s",
    "md",
    "b",
    "w",
    "y",
    "f",
    "t",
    "m",
    "r",
    "R",
    "$",
    "u",
    "U",
    "1je",
    "1jd",
    "1n",
    "2jd",
    "2je",
    "3n",
    "3je",
    "4ke",
]


def die(sides):
    return min(17, sides)


def answer(rng, prompt):
    if rng.random() < 0.15:
        return rng.choice(["⇥ ↓ ⏎", "⌫", "⇥"])
    if prompt.options() or not prompt.question.takes_text:
        return "↓" * rng.choice([0, 0, 0, 1, 2, 5]) if rng.random() < 0.3 else "⏎"
    if prompt.entry.text:
        return "⏎"
    return f"«Pell {rng.randint(1, 9)}»" if "name" in prompt.question.key else f"«{rng.randint(1, 20)}»"


def on_screen(dash):
    """What Enter does to the campaign as it was last drawn: a step's entries, or else the words that announce it."""
    prompt, results = copy.copy(dash.prompt), []
    for name in ("answers", "_kept", "_detours"):
        setattr(prompt, name, copy.copy(getattr(prompt, name)))
    prompt._host = SimpleNamespace(carry_out=results.append)
    prompt.press("enter")
    if not results or not isinstance(results[0], Commit):
        return results and list(dash.prompt.question.context)
    draft = dash.visible.unveiled.copy()
    with suppress(Refusal):
        return [entry.text for line in results[0].lines for entry in apply(draft, parse(draft, line), die).entries]


def audit(dash, commits):
    """Note each step that a prompt saves, as a pair: what was on screen, and what was done."""
    press, acknowledge, saved = dash.press, dash.acknowledge, []

    def pressing(key):
        prompt = dash.prompt
        shown = on_screen(dash) if prompt and key == "enter" else None
        saved.clear()
        press(key)
        for result in saved if prompt else ():
            rewrites = result.verb in ("amend", "undo")
            commits.append(
                (shown, list(prompt.question.context) if rewrites else [each.text for each in result.entries])
            )

    dash.press, dash.acknowledge = pressing, lambda result: saved.append(result) or acknowledge(result)


def overtake(rng, script):
    """With any command, an undo, or a change to everyone that most steps would show."""
    state = script.read().state
    skills = [
        ["skill", who.name, each.name, f"total={rng.randint(20, 70)}"]
        for who in state.characters
        for each in who.skills
    ]
    names = [["rename", "character", who.name, f"to=Sol {rng.randrange(10**6)}"] for who in state.characters]
    with suppress(Refusal):
        if rng.random() < 0.5:
            script.run(rng.choice(["undo", random_lines(rng, state)]))
        else:
            script.batch(list(map(shlex.join, rng.choice([skills, names]))))


def monkey(home, dashboard, name, seed, turns):
    """Gives each commit as it is made: what was on screen, and what was done."""
    rng, folder, commits = random.Random(seed), demo.open_demo(home, name).folder, []
    screens = [dashboard(Campaign(folder, by, die), size) for by, size in (("Ann", (80, 24)), ("Bo", (120, 36)))]
    script = Campaign(folder, "script", die)
    for screen in screens:
        audit(screen.app.dash, commits)
    for _ in range(turns):
        screen, luck = rng.choice(screens), rng.random()
        prompt = screen.app.dash.prompt
        if prompt and luck < 0.5 and on_screen(screen.app.dash):  # overtake it just as it commits
            overtake(rng, script)
            screen.keys("⏎")
        elif luck < 0.05:
            screen.follow()
        elif luck < 0.1:
            screen.keys(random_story(rng, 4))
        elif prompt and not prompt.consequence().refused and luck < 0.97:
            screen.keys(answer(rng, prompt))
        else:
            screen.keys(f"⎋ ⎋ {rng.choice(OPENERS)}")
        yield from commits
        commits.clear()


@pytest.mark.parametrize("games", [*([game] for game in GAMES), list(GAMES)], ids="+".join)
def test_every_commit_is_the_one_that_was_on_screen(home, dashboard, games):
    commits = list(monkey(home, dashboard, demo.name_for(games), seed=1, turns=200))
    assert len(commits) >= 10
    assert [(shown, done) for shown, done in commits if shown != done] == []


def test_the_monkey_notices_a_prompt_that_does_not_wait(home, dashboard, monkeypatch):
    monkeypatch.setattr(Prompt, "_outlook", lambda prompt: None)
    commits = monkey(home, dashboard, demo.NAME, seed=1, turns=200)
    assert any(shown != done for shown, done in commits)
