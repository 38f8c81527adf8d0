"""Renaming and deleting campaigns, and finding one by its title."""

import pytest

from factorum_saves.players import Feed
from factorum_saves.store.errors import Gone


def test_a_renamed_campaign_is_whole_and_answers_to_both_names(home, campaign, cli):
    campaign.run("character Vex")
    assert cli("rename", "saga", "epic").output == "saga is now called epic.\n"
    assert home.names() == ["epic"] and cli("check", "epic").exit_code == 0
    assert [home.open(name).read().state.characters[0].name for name in ("epic", "SAGA")] == ["Vex", "Vex"]
    assert Feed.open("saga").character_named("Vex")


@pytest.mark.parametrize(("title", "afterwards"), [("saga", "epic"), ("The Long Dark", "The Long Dark")])
def test_the_title_follows_only_if_it_was_the_name(home, campaign, cli, title, afterwards):
    campaign.run(f"campaign title='{title}'")
    cli("rename", "saga", "epic")
    assert home.open("epic").read().state.title == afterwards


def test_only_the_letter_case_can_change(home, campaign, cli):
    assert cli("rename", "saga", "Saga").exit_code == 0
    assert home.names() == ["Saga"]


@pytest.mark.parametrize("name", ["OTHER", "../up", ""])
def test_a_name_that_is_taken_or_is_no_name_is_refused(home, campaign, cli, contents, name):
    home.create("other")
    before = contents(campaign.folder)
    assert cli("rename", "saga", name).exit_code == 1
    assert home.names() == ["other", "saga"] and contents(campaign.folder) == before


def test_a_new_campaign_takes_over_a_former_name(home, campaign, cli):
    cli("rename", "saga", "epic")
    cli("new", "saga")
    assert home.open("saga").name == "saga"


def test_a_second_gm_is_told_and_changes_nothing(home, campaign, cli):
    cli("rename", "saga", "epic")
    with pytest.raises(Gone):
        campaign.run("note Too late")
    assert home.names() == ["epic"]


def test_a_title_finds_its_campaign_unless_two_share_it(home, campaign, cli):
    campaign.run("campaign title='Rokarth: The Long Dark'")
    assert cli("do", "rokarth: the long dark", "note", "Found").exit_code == 0
    home.create("other").run("campaign title='Rokarth: The Long Dark'")
    assert "could mean the campaign other or saga" in cli("show", "Rokarth: The Long Dark").output


def test_an_invited_gm_never_reaches_a_campaign_by_its_title(home, cli):
    home.create("other").run("campaign title=saga")
    assert "no longer here" in cli("play", "--guest", "saga").output


def test_a_deleted_campaign_comes_back_byte_for_byte(home, campaign, cli, contents):
    campaign.run("character Vex")
    before = contents(campaign.folder)
    assert "--undo saga" in cli("delete", "saga").output
    assert home.names() == []
    assert cli("delete", "--undo", "SAGA").exit_code == 0
    assert contents(campaign.folder) == before and home.deleted() == {}


def test_a_deleted_campaigns_name_never_leads_to_its_copy(home, campaign, cli):
    home.create("copy").run("campaign title=saga")
    cli("delete", "saga")
    assert "saga was deleted" in cli("do", "saga", "note", "Lost").output


def test_deleted_namesakes_are_all_kept_and_the_latest_comes_back_first(home, cli):
    for title in ("First", "Second"):
        home.create("saga").run(f"campaign title={title}")
        cli("delete", "saga")
    cli("delete", "--undo", "saga")
    assert "rename that one first" in cli("delete", "--undo", "saga").output
    cli("rename", "saga", "later")
    cli("delete", "--undo", "saga")
    assert [home.open(name).read().state.title for name in home.names()] == ["Second", "First"]
