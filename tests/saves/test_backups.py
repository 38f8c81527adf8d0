import pytest

from factorum_core.model.errors import Refusal
from factorum_saves.store import backups, format
from factorum_saves.store.errors import SaveError


def occasions(campaign):
    return [each.occasion for each in reversed(backups.listed(campaign.folder))]


def newest(campaign):
    return format.read_head(backups.listed(campaign.folder)[0].path).history


def test_each_mission_boundary_is_backed_up_and_undo_is_not(campaign):
    for line in ("note a", "mission start", "note b", "mission end", "undo", "redo"):
        campaign.run(line)
    assert occasions(campaign) == ["mission-start", "mission-end"]
    assert newest(campaign) == campaign.read().history


def test_one_call_makes_at_most_one_backup(campaign):
    campaign.script(["mission start", "mission end"] * 70)
    assert occasions(campaign) == ["mission-end"]


def test_an_import_is_backed_up_beforehand(campaign):
    campaign.run("character Vex")
    before = campaign.read().history
    campaign.batch(["character Mira", "mission start"], "Read in a roster.")
    assert occasions(campaign) == ["before-import"]
    assert newest(campaign) == before


def test_a_refused_import_makes_no_backup(campaign):
    with pytest.raises(Refusal):
        campaign.batch(["mission end"], "Read in a roster.")
    assert occasions(campaign) == []


def test_an_import_that_cannot_be_backed_up_for_is_refused(campaign, no_room):
    with no_room("backups"), pytest.raises(SaveError):
        campaign.batch(["character Mira"], "Read in a roster.")
    assert not campaign.read().state.characters


def test_a_script_too_long_to_undo_is_backed_up_beforehand(campaign):
    campaign.run("character Vex")
    before = campaign.read().history
    campaign.script(["note x"] * 201)
    assert occasions(campaign) == ["before-script"]
    assert newest(campaign) == before


def test_a_campaign_without_missions_is_backed_up_too(campaign):
    for _ in range(5):
        campaign.script(["advance days=1"] * 50)
    assert occasions(campaign) == ["routine", "routine"]


def test_old_backups_are_thinned(campaign):
    for _ in range(20):
        campaign.run("mission start")
        campaign.run("mission end")
    assert [each.number for each in backups.listed(campaign.folder)] == [*range(40, 30, -1), 28, 24, 16]


def test_thinning_stays_bounded_and_still_reaches_far_back():
    kept = []
    for number in range(1, 20_000):
        kept = backups.worth_keeping([number, *kept])
        assert len(kept) <= 30
        assert kept[:10] == list(range(number, 0, -1)[:10])
        assert kept[-1] <= (number + 1) // 2 or number > 4000


def test_a_closed_log_file_is_copied_once(campaign):
    campaign.script([f"note n{number}" for number in range(800)])
    copies = {path: path.stat().st_ino for path in (campaign.folder / backups.LOG).iterdir()}
    campaign.run("mission start")
    assert sorted(path.name for path in copies) == sorted(campaign.read().head.closed) != []
    assert {path: path.stat().st_ino for path in (campaign.folder / backups.LOG).iterdir()} == copies
