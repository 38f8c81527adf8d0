"""What the board shows, and what a player is told when the store is in trouble."""

import errno
import random
import shutil

import pytest

from factorum_core.model.errors import Refusal
from factorum_core.views.players import PlayersViews
from factorum_saves.players import UNREADABLE, Feed
from factorum_saves.store import files
from factorum_tui.drawing.spans import plain, width_of
from factorum_tui.players import board, headline
from factorum_tui.players.display import Onlooker
from tests.core.table import Table
from tests.stories.conftest import player_at
from tests.tui.test_twins import play_on


def words(lines):
    return " ".join(" ".join(map(plain, lines)).split())


@pytest.mark.parametrize("seed", range(2))
def test_the_board_fills_any_screen_exactly(seed):
    rng, table = random.Random(seed), Table()
    for turn in range(80):
        view = PlayersViews(table.state, table.history.entries()).board()
        width, height = rng.choice([80, rng.randint(80, 220)]), rng.choice([17, 24, rng.randint(17, 60)])
        assert [width_of(line) for line in board.draw(view, width, height, turn)] == [width] * height
        play_on(rng, table, 3)


def test_a_group_roll_names_each_die_and_how_it_fell(party):
    party.script(["declare whispers faction=Administratum", "roll 1 d100=08,21,67,12"])
    staged = words(headline.draw(Feed(party).board(), 76, 5, 8))
    assert "█" in staged and "Vex Mira Orl Dane v 25 +2 SL v 35 +1 SL v 10 −5 SL v 40 +3 SL Whispers" in staged


@pytest.mark.parametrize(("repeats", "ending"), [(1, "verdict: success."), (8, "verdict: success."), (22, "…")])
def test_a_report_is_staged_whole_or_marked_as_cut(party, repeats, ending):
    order = ["declare background who=Dane name=Survey days=1 profit=1", "roll 1 d100=10 outcome=1", "advance days=9"]
    party.script([*order, f"resolve 1 words='{'All went very well. ' * repeats}'"])
    assert words(headline.draw(Feed(party).board(), 76, 5, 8)).endswith(ending)


def test_a_long_boon_is_wrapped_rather_than_cut(party):
    party.script(["boon party superiority", "mission start"])
    left = " ".join(plain(line)[1:39] for line in board.draw(Feed(party).board(), 80, 24)[9:])
    assert "The party ✦ +1 Superiority in one encounter" in " ".join(left.split())


def test_a_seat_keeps_its_character_when_a_rename_is_undone(party):
    player = player_at(party, "Vex")
    for line, name in [("rename character Vex to=Harlan", "Harlan"), ("undo", "Vex"), ("redo", "Harlan")]:
        party.run(line)
        player.follow()
        assert player.own.name == name


def test_the_door_names_no_other_campaign(party):
    assert Feed.open("SAGA").board().header.title == "saga"
    with pytest.raises(Refusal, match=f"^{UNREADABLE}$"):
        Feed.open("sage")


@pytest.mark.parametrize("harm", [shutil.rmtree, lambda folder: (folder / "campaign.json").write_text("{")])
def test_an_unreadable_save_leaves_the_last_view_up_and_names_no_folder(party, harm):
    onlooker = Onlooker(Feed(party))
    harm(party.folder)
    onlooker.follow()
    assert "Mira" in words(board.draw(onlooker.view, 80, 24))
    with pytest.raises(Refusal, match=f"^{UNREADABLE}$"):
        Onlooker(Feed(party))


@pytest.mark.parametrize(("gone", "told"), [(True, UNREADABLE), (False, "could not be saved; tell the GM")])
def test_a_proposal_that_cannot_be_saved_names_no_folder(party, monkeypatch, gone, told):
    def full(path, _):
        raise OSError(errno.ENOSPC, "No space left on device", str(path))

    player = player_at(party, "Vex")
    monkeypatch.setattr(files, "put", full)
    if gone:
        shutil.rmtree(party.folder)
    for key in [*"asc", "enter", *"Docks", "enter"]:
        player.press(key)
    screen = words(player.draw(200, 24))
    assert told.lower() in screen.lower() and "campaigns" not in screen
