"""Players cannot tell apart two campaigns that differ in fortune, in reminders, or in an order's hidden odds."""

import pytest

from factorum_saves.store.home import Home, new_history
from tests.stories.conftest import PARTY
from tests.stories.test_twin_keys import pass_time
from tests.tui.test_twins import outlets

SHARED = ["campaign games=rogue-trader date=815.M41", "dynasty profit=40", "venture Grace"]
ORDER = ["declare background who=Dane name=Survey months=4", "roll 1 d100=20 time=100"]
AT_A_SEAT = [["enter", "escape", "a", *["enter"] * 3]]


@pytest.fixture
def differences(cli, dashboard, tmp_path, monkeypatch):
    """The outlets at which two campaigns differ, each played by some lines, then some keys, then half a year."""

    def seen(at, lines, keys):
        monkeypatch.setenv("FACTORUM_HOME", str(tmp_path / f"twin-{at}"))
        campaign = Home().create("saga", new_history("Saga"))
        campaign.script([*PARTY.replace(" solars", "\n# ").splitlines(), *SHARED, *lines])
        screen = dashboard(campaign).keys(keys)
        pass_time(screen, 180)
        assert screen["day"] == 180
        return dict(outlets(cli, campaign, AT_A_SEAT)), screen["log"]

    def compare(*twins):
        (one, one_log), (other, other_log) = (seen(at, *twin) for at, twin in enumerate(twins))
        assert one_log != other_log
        return [outlet for outlet in one if one[outlet] != other[outlet]]

    return compare


def test_by_commands(differences):
    secrets = ["fortune d100=12", "fortune d100=95 hidden=yes", "reminder Fleet days=30", "reminder Tithe years=1"]
    shown = "fortune d100=60 name=Audit limit=12"
    assert differences(([shown], ""), ([*secrets, shown, "remove reminder Tithe"], "")) == []


def test_by_keys(differences):
    secrets = "f [d100: 12] ✓ 4 n [what: reminder] [reminder: Fleet] [in: 45] ✓"
    secrets += " m ✓ [d100: 80] [a misfortune comes: Keep it hidden] ✓ ⎋"
    assert differences(([], "m ✓ ⎋"), ([], secrets)) == []


def test_a_misfortune_that_is_shown_is_noticed(differences):
    assert "show []" in differences(([], "f [d100: 12] ✓"), ([], "f [d100: 80] ✓"))


def test_hidden_odds(differences):
    hidden = ["rule order_odds=hidden", *ORDER]
    assert differences(([*hidden, "adjust 1 chance=10"], ""), ([*hidden, "adjust 1 chance=90"], "")) == []


def test_hidden_rivals_and_repeating_reminders_by_commands(differences):
    shared = ["faction Kasballica", "debt Loan profit=1 days=50", "misfortune Feud rival=Winterscale start=1 limit=9"]
    secrets = [
        "misfortune Claim rival=Chorda start=1 limit=3 every=20 hidden=yes",
        "misfortune Coup rival=Winterscale start=1 limit=30 every=7 hidden=yes",
        "reminder Rent days=50 every=7",
    ]
    assert differences((shared, ""), ([*secrets, *shared], "")) == []


RIVAL = "3 n [name: Claim] [limit: 9] [⇥ rival: Chorda] [starts: 1] "


def test_hidden_rivals_and_repeating_reminders_by_keys(differences):
    reminder = " 4 n [what: reminder] [reminder: Rent] [⇥ repeats: Every month] [in: 30] ✓"
    assert differences(([], ""), ([], RIVAL + "[hidden: yes] ✓" + reminder)) == []


def test_a_rival_that_is_shown_is_noticed(differences):
    assert "show []" in differences(([], ""), ([], RIVAL + "✓"))
