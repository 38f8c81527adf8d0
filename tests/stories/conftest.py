import pytest

from factorum_core.forms.seats.sending import Sending
from factorum_saves.players import Feed
from factorum_tui.gm.dashboard import Dashboard
from factorum_tui.gm.router import Router
from factorum_tui.players.display import Display, Onlooker
from factorum_tui.players.seat import Player
from tests.stories.driver import GmScreen, Screen

PARTY = """
character Vex solars=1000 fate=3
character Mira solars=300
character Orl solars=1000 tech_priest=yes
character Dane solars=90
skill Vex Stealth total=45 advances=1
skill Vex "Stealth (Hide)" total=50 advances=1
skill Vex Rapport total=45
skill Vex "Lore (Theology)" total=40
skill Mira Rapport total=55 advances=1
skill Mira Navigation total=50
skill Orl "Tech (Engineering)" total=50 advances=2
skill Orl Rapport total=30
skill Dane Command total=40 advances=1
skill Dane Rapport total=60
faction Administratum
"""
PROGRAM_DIE = 17
SURVEY = (
    "dynasty profit=40",
    "declare background who=Dane name=Survey days=100 profit=2",
    "roll 1 d100=40 outcome=50 time=60 severity=70 d5=1",
)


def player_at(campaign, name):
    feed = Feed(campaign)
    return Player(feed, feed.character_named(name))


def waiting(campaign):
    """Each waiting proposal as its player sees it: a character's name and the proposal's label."""
    seats = (Feed(campaign).place(who.id).seat.view() for who in campaign.read().state.characters)
    return [(seat.name, proposal.label) for seat in seats for proposal in seat.waiting]


def propose(campaign, name, line):
    """Send a command line from a character's seat, with no prompt to keep it within bounds."""
    feed = Feed(campaign)
    feed.send(feed.character_named(name), Sending((line,)))


def dice(campaign):
    return [test.die for endeavour in campaign.read().state.endeavours for test in endeavour.tests]


@pytest.fixture
def screens(monkeypatch):
    monkeypatch.setattr("factorum_tui.app.ONE_FRAME", 0)  # nobody is waiting to see that frame
    opened = []
    yield opened
    for screen in reversed(opened):
        screen.close()


@pytest.fixture
def table(campaign):
    """A campaign with a party of four, in which every die that the program rolls is known."""
    campaign.roller = lambda sides: min(PROGRAM_DIE, sides)
    campaign.script(PARTY.splitlines())
    return campaign


@pytest.fixture
def unwatched(monkeypatch):
    """Screens follow the save only at a key or when a test says so, as if each change had come a moment before."""
    monkeypatch.setattr("factorum_tui.app.TerminalApp._poll", lambda app: None)


@pytest.fixture
def dashboard(home, screens):
    def open_it(campaign, size=(80, 24), guest=False):
        screens.append(GmScreen(Dashboard(Router(home, campaign, guest=guest)), size))
        return screens[-1]

    return open_it


@pytest.fixture
def gm(table, dashboard):
    """`gm(line, ...)` runs the lines on the table and opens its dashboard."""

    def open_it(*lines, **options):
        table.script(lines)
        return dashboard(table, **options)

    return open_it


@pytest.fixture
def seat(screens):
    def open_it(campaign, who, size=(80, 24)):
        screens.append(Screen(Display(player_at(campaign, who)), size))
        return screens[-1]

    return open_it


@pytest.fixture
def display(screens):
    def open_it(campaign, size=(80, 24)):
        screens.append(Screen(Display(Onlooker(Feed(campaign))), size))
        return screens[-1]

    return open_it
