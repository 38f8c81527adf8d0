"""How the keys behave: prompts, the command line, pastes, sizes and awkward text."""

import errno
import random
import shlex
import shutil

import pytest

from factorum_core.engine.rulebook import full_rulebook
from factorum_saves import demo
from factorum_saves.store import backups
from factorum_saves.store.campaign import Campaign
from factorum_tui.gm import bindings
from factorum_tui.gm.log_pane import Log
from factorum_tui.gm.panes import Clocks, Endeavours, Roster
from tests.stories.typist import NAMED

BINDINGS = [each for group in bindings.groups(full_rulebook()).values() for each in group]
AWKWARD = ["[/]", "[Boss] Vex", "Vex [b", "[@click=app.quit]x", "漢字の名前", "Solène"]


def test_a_repeated_space_commits_nothing(gm):
    screen = gm("declare income who=Vex skill=Stealth").keys("␣" * 30)
    assert screen["endeavours/1/stage"] == "declared"


def test_a_burst_acts_like_slow_typing(gm, home, dashboard, table):
    story = "a sc ⏎ «Dox» ⌫ «cks» ⏎ a in ⏎ ⌫ ⎋ j a tr ⏎ ⏎ ␣ 2 9 ⌫ 3 ⏎"
    fast = gm().keys(story)
    twin = home.create("twin", table.read().history)
    twin.script(["undo"] * 3)
    slow = dashboard(twin)
    for sign in story.replace("«", "").replace("»", ""):
        slow.keys(sign)
    assert slow["endeavours"] == fast["endeavours"] and fast["endeavours/1/name"] == "Scout Docks"
    assert fast["endeavours/2/tests/@0/roll"] == 23


def test_a_paste_is_text_for_the_open_field_and_never_keys(gm):
    screen = gm("note Rain").paste("uuuq")
    assert screen["log"][-1]["text"] == "Rain" and screen.app.is_running
    screen.keys("a [endeavour: Scout] [area]").paste("Lower\r\ndocks\x1b\x07\n")
    assert screen["endeavours"] == []
    assert screen.keys("✓")["endeavours/1/fields/area"] == "Lower docks"


def test_backspace_steps_back_to_the_earlier_answer(gm):
    screen = gm().keys("a [endeavour: Banking] [amount: 250] ⌫")
    assert screen.shows("amount > 250")
    assert screen.keys("⌫ ✓")["characters/Vex/solars"] == 975


def test_a_bad_answer_stays_with_its_reason(gm):
    screen = gm().keys("a [endeavour: Banking] [amount: 250] [risk: 21]")
    assert screen.shows("Risk must be from 1 to 20")
    assert screen.keys("⌫ ✓")["endeavours/1/fields/risk"] == 2


def test_a_half_filled_order_is_parked_and_resumed(gm):
    screen = gm("dynasty profit=40").keys("jjj b [name: Trade] [standard time] «4» ⎋ $ [solars: 5] ✓")
    assert screen.shows("z resume")
    screen.keys("z ✓")
    assert (screen["endeavours/1/fields/days"], screen["characters/Dane/solars"]) == (120, 95)


def test_an_unavailable_key_says_why(gm):
    screen = gm("declare income who=Vex skill=Stealth")
    assert screen.keys("t").shows("(number 1) waits for its roll")
    assert screen.keys("?").shows("not now: “Income” (number 1) waits for its roll")


def test_the_command_line_completes_and_keeps_a_history(gm, dashboard, table):
    screen = gm().keys(": dec ⇥ inc ⇥ wh ⇥ v ⇥ sk ⇥ hid ⇥ ⏎")
    assert screen["endeavours/1/fields/skill"] == "Stealth (Hide)"
    again = dashboard(table).keys(": ↑ ⏎")
    assert again["endeavours/#"] == 2


def test_a_refused_command_stays_with_its_reason(gm):
    screen = gm().keys(": «give Vex solrs=5» ⏎")
    assert screen.shows("did you mean 'solars'") and screen.shows(": give Vex solrs=5")


def test_a_resize_loses_nothing_half_typed(gm):
    screen = gm().keys("a [endeavour: Scout] [area] «Lower do»").resize(60, 20)
    assert screen.shows("at least 80x24")
    assert screen.resize(120, 36).keys("«cks» ✓")["endeavours/1/fields/area"] == "Lower docks"


def test_a_crowded_table_scrolls_at_80x24(gm):
    lines = [f"character Extra{n}" for n in range(4)] + [f"misfortune Woe{n} limit=9" for n in range(10)]
    screen = gm(*lines, *(f"declare scout who=Vex area=Zone{n} waive=yes" for n in range(20)))
    for pane, last in (("1", "The dynasty"), ("2", "Scout Zone19"), ("3", "Woe9")):
        assert any(
            f"▸{last}" in line or ("▸" in line and last in line) for line in screen.keys(f"{pane} G").text.splitlines()
        )


@pytest.mark.parametrize("name", AWKWARD)
def test_names_show_as_typed_and_keep_the_frames_straight(gm, table, display, name):
    screen = gm(
        shlex.join(["rename", "character", "Vex", f"to={name}"]),
        shlex.join(["misfortune", name, "limit=5"]),
        shlex.join(["declare", "scout", f"who={name}", f"area={name}"]),
    )
    for story in ("", "a", "⎋ ⏎", "⎋ u", "U 3 e"):
        assert name in screen.keys(story).text
        assert {strip.cell_length for strip in screen.strips} == {80}
        assert all(line[-1] in "│┃╮╯┓┛" for line in screen.text.splitlines()[2:-1])
    assert name in display(table).text


def test_another_gm_is_followed_without_disturbing_what_is_typed(gm, table):
    screen = gm().keys("a [endeavour: Banking] [amount: 900] [risk] 1")
    Campaign(table.folder, by="Ann").run("give Vex solars=-500")
    assert screen.follow().shows("500 sol") and screen.shows("risk > 1")
    assert screen.keys("0 ⏎").shows("Vex has 500 solars and cannot pay 900")
    assert screen.keys("⎋ u [undo it: yes]").shows("Undid Ann's step")


def test_a_roll_that_another_gm_has_just_made_is_not_overwritten(gm, table):
    screen = gm("declare income who=Vex skill=Stealth").keys("␣ 9")
    table.run("roll 1 d100=12")
    assert screen.keys("9 ⏎")["endeavours/1/tests/@0/roll"] == 12
    assert screen.shows("has just rolled this")


def test_the_dashboard_carries_on_when_its_folder_is_removed(gm, table):
    screen = gm()
    shutil.rmtree(table.folder)
    screen.keys("$ «5» ⏎ ⏎")
    assert screen.shows("nothing was changed") and screen.shows("1,000 sol") and not table.folder.exists()


def test_the_theme_is_remembered(gm, dashboard, table):
    assert gm().keys("T").app.theme == "parchment"
    assert dashboard(table).app.theme == "parchment"


def test_no_key_is_bound_twice_in_one_pane():
    for pane in (Roster, Endeavours, Clocks, Log):
        keys = [key for binding in BINDINGS if issubclass(pane, binding.pane) for key in binding.keys]
        assert len(keys) == len(set(keys))


def random_story(rng, length):
    hotkeys = [key for binding in BINDINGS for key in binding.keys if len(key) == 1 and key not in " qiC"]
    signs = [*hotkeys, *NAMED, *"⏎" * 30, *"↓" * 14, *"⎋" * 8, *"␣" * 5, *"0123456789", *"[-,é漢"]
    return "".join(rng.choices(signs, k=length))


@pytest.mark.parametrize("seed", range(6))
def test_arbitrary_keys_never_crash_the_dashboard(home, dashboard, seed):
    rng, campaign = random.Random(seed), demo.open_demo(home)
    campaign.roller = lambda sides: rng.randint(1, sides)
    screen = dashboard(campaign, size=(80, 24) if seed % 2 else (120, 36))
    for _ in range(100):
        screen.keys(random_story(rng, 7))
    assert screen.app.is_running and campaign.read().history.next_number > demo.build().next_number


def test_a_resumed_prompt_sees_the_campaign_as_it_now_is(gm):
    screen = gm().keys("jjj a [endeavour: Banking] [amount] «100» ⎋ $ [solars: 10] ✓ z")
    assert screen.shows("amount > 100") and not screen.shows("cannot pay")
    assert screen.keys("⎋ m ✓ z").shows("Only a short endeavour can be declared late")


def test_trouble_after_a_save_is_told_at_a_mission_s_start_and_by_import(gm, cli, tmp_path, monkeypatch):
    def full(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    screen = gm()
    monkeypatch.setattr(backups, "refresh", full)
    assert screen.keys("m ✓").shows("Saved, but not backed up") and screen["phase"] == "mission"
    (tmp_path / "party.csv").write_text("Name,Solars\nPell,5\n", encoding="utf-8")
    assert "Saved, but not backed up" in cli("import", "saga", tmp_path / "party.csv").stdout
