"""No word of one game reaches the screens and chronicles of the other."""

import json
import re
from contextlib import suppress
from functools import partial

import pytest
from msgspec.structs import force_setattr

from factorum_core.common import notes
from factorum_core.engine.rulebook import GAMES, game, rulebook
from factorum_core.forms.form import Commit, Form, Open, Question, run
from factorum_core.language.completion import complete
from factorum_core.model.errors import Refusal
from factorum_saves import demo, exports
from factorum_saves.players import Feed
from factorum_tui.drawing.spans import plain
from factorum_tui.gm import bindings
from factorum_tui.gm.flows import for_keys
from factorum_tui.prompt.page import Page

# Medicae, with its capital, is also a skill in Rogue Trader.
WORDS = {
    "maledictum": r"""maledictum|solars?|sol|purses?|fate|slots?|boons?|influence|patron|base|defences|SL|missions?
        |injury|injuries|experts?|advantage|superiority|tech.priest|augmetics?|helpers?|fumbles?|criticals?
        |craft\w*|commission\w*|scout\w*|slander|(?-i:medicae)""",
    "rogue-trader": r"""rogue.trader|profit|PF|dynasty|achievement|assets?|acquisition|acquire|hirelings?|background
        |orders|an\ order|adventures?|High\ Factorum|explorers?|degrees?|ledgers?|reports?|assists?|rescue""",
}
ALLOWED = re.compile(
    r"\S+ belongs to .*?campaign games=\S+"  # a refusal that names the game
    r"|maledictum, rogue-trader|maledictum,rogue-trader|Rogue Trader Dynasties|The Ashen Ledger"
)
CHOICE_OF_GAME = ("game", "games")
TYPED = ("", "3", "Pell", "3 Command")
# Each game's demo as it opens, and then later: with time passed, and between two downtimes.
LATER = {
    "maledictum": ["R ⏎ t ⏎", "␣ ✓ m ✓"],
    "rogue-trader": ["R ⏎ : «advance months=9» ⏎", "m ✓"],
}


def foreign_words(played, texts):
    """Each with a little of the text around it."""
    (other,) = (re.compile(rf"\b({words})\b", re.I | re.X) for key, words in WORDS.items() if key != played)
    cleared = (ALLOWED.sub("", " ".join(text.split())) for text in set(texts))
    return sorted({text[max(at.start() - 30, 0) : at.end() + 30] for text in cleared for at in other.finditer(text)})


def words_of(question):
    yield from (question.title, question.label, question.help, question.blank or "", *question.context)
    for option in (*question.options, *question.extras):
        yield from (option.label, option.note, option.about)
        if option.detour and option.detour.label not in CHOICE_OF_GAME:
            yield from words_of(option.detour)


def answers_to(question):
    for text in TYPED:
        with suppress(Refusal):
            if question.parse(text) is not None if text and question.parse else not text and question.blank is not None:
                yield text
    yield from (option.value for option in question.options if not option.detour)


def every_question(ask, answers, visits, dash=None):
    """All that a flow can say, down each of its menus, with nothing saved."""
    try:
        asked = ask(dict(answers), {})
        if dash and isinstance(asked, Commit):
            yield from dash.foresee(asked)[1]
    except Refusal as refusal:
        yield str(refusal)
        return
    if isinstance(asked, Open):

        def following(answers, kept):
            return run(asked.flow, Form(dash.state, dash.visible.unveiled, answers, kept))

        yield from every_question(following, asked.answers, visits, dash)
    elif isinstance(asked, Question) and asked.label not in CHOICE_OF_GAME:
        place = asked.title.partition(" · ")[0], asked.label, asked.help, *(option.label for option in asked.options)
        first_visit = place not in visits
        visits.add(place)
        yield from words_of(asked)
        for answer in answers_to(asked) if first_visit else ():
            with suppress(Refusal):
                yield from asked.preview(answer) if asked.preview else ()
            yield from every_question(ask, answers | {asked.key: answer}, visits, dash)


def opened_by(dash, key, visits):
    try:
        bindings.press(dash, key)
    except Refusal as refusal:
        yield str(refusal)
    if dash.prompt:
        yield from every_question(dash.prompt._ask, {}, visits, dash)
    elif isinstance(dash.layer, Page):
        yield "\n".join([dash.layer.title, *map(plain, dash.layer.lines(200))])
    dash.layer = None


def every_key(screen, visits):
    """With the veil lifted: all that open something, and on each row those that depend on the row."""
    dash = screen.app.dash
    yield from (screen.keys(story).text for story in ("v", "⎋ p", "⎋ V ⏎"))
    for key in " rRtmHPox?":
        yield from opened_by(dash, key, visits)
    dash.ask(for_keys.any_command(dash))
    yield from every_question(dash.prompt._ask, {}, visits, dash)
    dash.layer = None
    for pane in "1234":
        subjects = []
        screen.keys("4 G kkk" if pane == "4" else f"{pane} g")  # the newest entries are the quickest to amend
        yield from opened_by(dash, "?", visits)
        while dash.subject not in subjects and len(subjects) < (4 if pane == "4" else 20):
            subjects.append(dash.subject)
            for key in (*"absned$", "enter"):
                yield from opened_by(dash, key, visits)
            yield screen.keys("j").text
    screen.keys("V")


def every_completion(state):
    lines = [""]
    for _ in range(3):
        offered = [(line, each) for line in lines for each in complete(state, line)]
        yield from (f"{each.word} {each.note}" for line, each in offered if not line.endswith("games="))
        lines = [each.line for _, each in offered]


def json_values(value):
    """Without the fixed names of phases and kinds, which scripts rely on as they do on keys."""
    if isinstance(value, dict):
        yield from json_values([each for key, each in value.items() if key not in ("phase", "kind")])
    elif isinstance(value, list):
        for each in value:
            yield from json_values(each)
    elif isinstance(value, str):
        yield value


def every_output(cli, campaign):
    name, book = campaign.name, rulebook(campaign.read().state)
    commands = [["show", name], ["show", name, "--gm"], ["do", name, "--help"]]
    commands += [["do", name, book.name_of(verb), "--help"] for verb in book.verbs.values()]
    commands += [["do", name, "declare", kind, "--help"] for kind in book.kinds]
    commands += [
        ["export", name, "--gm", "--format", each] for each in exports.FORMATS if each not in ("backup", "foundry")
    ]
    for command in commands:
        result = cli(*command)
        assert result.exit_code == 0, result.stderr
        yield re.sub("<style>.*</style>|<[^>]*>", " ", result.stdout, flags=re.DOTALL)
    yield from json_values(json.loads(cli("show", name, "--gm", "--json").stdout))


@pytest.fixture
def walk(home, cli, dashboard, display, seat):
    def everything(played, later=()):
        campaign, visits = demo.open_demo(home, demo.name_for([played])), set()
        campaign.roller = lambda sides: min(17, sides)
        screen, who = dashboard(campaign, (120, 50)), campaign.read().state.characters[0]
        for story in ("", *later):
            yield screen.keys(f"⎋ {story}").text
            screen.keys("⎋")
            yield from every_key(screen, visits)
            yield from every_completion(campaign.read().state)
            yield display(campaign, (120, 50)).text
            player = seat(campaign, who.name, (120, 50))
            yield from (player.keys(story).text for story in ("", "⏎", "⎋ a"))
            own = Feed(campaign).place(who.id).seat
            yield from every_question(lambda answers, _, own=own: own.ask(answers), {}, visits)
        yield from every_output(cli, campaign)

    return everything


@pytest.mark.parametrize("played", GAMES)
def test_every_word_is_the_game_s_own(walk, played):
    texts = list(walk(played, LATER[played]))
    found = foreign_words(played, texts)
    assert not found, "\n".join(found)
    assert any(f"{game(played).mission} briefing" in text.lower() for text in texts)


def test_a_word_planted_deep_in_a_prompt_is_found(walk, request):
    request.addfinalizer(partial(force_setattr, notes.WHY, "help", notes.WHY.help))
    force_setattr(notes.WHY, "help", "what the solars were for")
    found = (each for text in walk("rogue-trader") for each in foreign_words("rogue-trader", [text]))
    assert any("what the solars were for" in each for each in found)
