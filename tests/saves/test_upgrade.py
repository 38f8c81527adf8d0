"""Campaigns that 0.2.0 played and left in the middle of things, held to what 0.2.0 itself said of them."""

import json
import shutil
from pathlib import Path

import pytest

from factorum_core.views.document import document
from factorum_saves import imports
from factorum_saves.links import Links
from factorum_saves.players import Feed
from factorum_saves.store import archive, backups, format
from factorum_saves.store.inbox import Inbox
from factorum_saves.store.side_files import rolls_file
from tests.saves.test_examples import assert_holds

INPUTS = Path(__file__).with_name("format_2")


class Old:
    def __init__(self, home, name, upgraded):
        shutil.copytree(INPUTS / name, home.campaigns / "old")
        self.campaign, self.said = home.open("old"), json.loads((INPUTS / f"{name}.json").read_bytes())
        self.folder, self.inbox, self.feed = self.campaign.folder, Inbox(self.campaign.folder), Feed(self.campaign)
        if upgraded:
            self.campaign.script(["undo", "redo"])

    def assert_state(self, moment, campaign=None):
        assert_holds(document((campaign or self.campaign).read().whole()[0], (), secrets=True), self.said[moment])

    def waiting(self):
        return self.inbox.waiting(self.campaign.read().history)


@pytest.fixture(params=[False, True], ids=["as it was left", "once saved again"])
def upgraded(request):
    return request.param


@pytest.fixture(params=["fresh", "inherited"])
def old(home, request, upgraded):
    return Old(home, request.param, upgraded)


@pytest.fixture
def fresh(home, upgraded):
    return Old(home, "fresh", upgraded)


def test_its_state_and_log_are_whole_and_so_is_a_backup_exported_from_it(old, home, cli):
    copy = home.create("copy", *archive.load(archive.dump(old.campaign.read()).encode()))
    for campaign in (old.campaign, copy):
        old.assert_state("state", campaign)
        assert [entry.text for entry in campaign.read().log()] == old.said["log"]
    assert cli("check", "old").exit_code == 0


def test_an_exported_backup_keeps_the_proposals_the_thrown_dice_and_the_recaps_place(old, home, cli):
    copy = home.create("copy", *archive.load(archive.dump(old.campaign.read()).encode()))
    assert Inbox(copy.folder).waiting(copy.read().history) == old.waiting() != []
    assert rolls_file(copy.folder).read() == rolls_file(old.folder).read()
    assert cli("export", "copy", "--format", "discord").output == cli("export", "old", "--format", "discord").output
    assert cli("check", "copy").exit_code == 0


def test_undo_and_redo_reach_the_same_states_and_its_sealed_and_thrown_dice_fall_the_same(old):
    old.campaign.script(["undo"] * 8)
    old.assert_state("eight undone")
    old.campaign.script(["redo"] * 9)
    old.assert_state("redone")
    old.campaign.script(old.said["onward"])
    old.assert_state("played on")
    assert [proposal.label for proposal in old.waiting()] == old.said["waiting then"]


def test_its_proposals_stand_as_they_stood_and_one_that_waits_can_be_accepted(old):
    standing = old.inbox.read(old.campaign.read().history)
    assert [[proposal.who, proposal.status] for proposal in standing] == [each[::2] for each in old.said["proposals"]]
    assert len(old.waiting()) == len(old.said["waiting"])
    old.inbox.accept(old.campaign, old.waiting()[0].key, ["note Granted"], changed=True)
    assert len(old.waiting()) == len(old.said["waiting"]) - 1


def test_an_answer_that_0_2_0_left_uncorrected_is_corrected(fresh):
    (answer,) = fresh.feed.place(fresh.feed.character_named("Ilse")).answers
    assert "secures Auspex" in answer.words


def test_only_those_who_have_not_thrown_are_asked_for_a_die(fresh):
    places = {who: fresh.feed.place(fresh.feed.character_named(who)) for who in ("Ilse", "Bram", "Oda")}
    assert [who for who, place in places.items() if place.seat.view().calls] == ["Ilse", "Oda"]


def test_its_import_record_still_tells_the_sheets_changes_from_the_tables(fresh, cli, tmp_path):
    sheet = tmp_path / "party.csv"
    sheet.write_text("Name,Solars,XP\nOda,100,5\n")
    snapshot = fresh.campaign.read()
    imports.read([sheet], snapshot.state, log=snapshot.log()).save(fresh.campaign)
    assert json.loads(cli("show", "old", "--json").output)["characters"][2]["solars"] == 100 + 30


def test_the_next_recap_starts_where_the_last_ended(old, cli):
    recap = cli("export", "old", "--format", "discord").output
    assert "Not told yet" in recap and "Told last week" not in recap


def test_its_links_and_invitations_open_the_same_seats(old):
    issued = Links(old.folder).read()
    for holder, link in old.said["links"].items():
        assert issued.holder(link.split("/")[-2]) == holder
    assert {who.id for who in old.campaign.read().state.characters} < old.said["links"].keys()
    for name, character in old.said["invitations"].items():
        assert old.feed.character_invited_as(name) == character


@pytest.mark.parametrize("first_write", ["command", "proposal", "restore"])
def test_the_first_write_of_any_kind_keeps_the_old_files_and_upgrades_them_all(home, cli, contents, first_write):
    old = Old(home, "fresh", upgraded=False)
    before = contents(old.folder)
    for words in (["show"], ["check"], ["restore"], ["export"]):
        assert cli(*words, "old").exit_code == 0
    assert contents(old.folder) == before
    if first_write == "command":
        old.campaign.run("note Onwards")
    elif first_write == "proposal":
        old.inbox.decline(old.waiting()[0].key, "No")
    else:
        (old.folder / format.HEAD).unlink()
        assert cli("restore", "old", "latest").exit_code == 0
    kept = contents(old.folder / backups.FOLDER).values()
    for name in (format.HEAD, "inbox.json", "rolls.json", "recap.json"):
        assert before[old.folder / name] in kept
        assert format.read_stored(old.folder / name).version == format.FORMAT
