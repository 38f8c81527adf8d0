import pytest

from factorum_core.common.proposals import Proposed
from factorum_core.games.maledictum.data import Sheet
from factorum_core.model.errors import Refusal
from factorum_saves.history.steps import UNDO_DEPTH
from factorum_saves.store.errors import SaveError
from factorum_saves.store.inbox import MAX_ANSWERED, MAX_LENGTH, MAX_WAITING, Inbox

LINE = "give Vex solars=+5"


def propose(inbox, who="Vex", line=LINE):
    inbox.propose(Proposed(who.lower(), line), who, "A stipend")


@pytest.fixture
def inbox(campaign):
    campaign.run("character Vex")
    made = Inbox(campaign.folder)
    propose(made)
    return made


@pytest.fixture
def key(inbox):
    return inbox.file.read()[0].key


def purse(campaign):
    return Sheet.of(campaign.read().state.characters[0]).solars


def statuses(campaign):
    return [each.status for each in Inbox(campaign.folder).read(campaign.read().history)]


@pytest.mark.parametrize(("changed", "status"), [(False, "accepted"), (True, "changed")])
def test_a_proposal_runs_once(campaign, inbox, key, changed, status):
    inbox.accept(campaign, key, [LINE], changed=changed)
    with pytest.raises(Refusal, match="already been answered"):
        inbox.accept(campaign, key, [LINE], changed=changed)
    assert (purse(campaign), statuses(campaign)) == (5, [status])


def test_a_proposal_that_is_refused_or_not_saved_still_waits(campaign, inbox, key, no_room):
    with pytest.raises(Refusal):
        inbox.accept(campaign, key, ["mission end"], changed=True)
    with no_room("campaign.json"), pytest.raises(SaveError):
        inbox.accept(campaign, key, [LINE], changed=False)
    assert (purse(campaign), statuses(campaign)) == (0, ["waiting"])


def test_a_proposal_runs_once_even_if_the_inbox_cannot_be_written(campaign, inbox, key, no_room):
    with no_room("inbox.json"):
        result = inbox.accept(campaign, key, [LINE], changed=False)
    assert result.entries and not result.notice
    with pytest.raises(Refusal, match="already been answered"):
        inbox.accept(campaign, key, [LINE], changed=False)
    assert (purse(campaign), statuses(campaign)) == (5, ["accepted"])


def test_an_undone_acceptance_returns_to_the_queue(campaign, inbox, key):
    inbox.accept(campaign, key, [LINE], changed=False)
    campaign.run("undo")
    assert statuses(campaign) == ["waiting"]
    campaign.script(["redo", *["note later"] * (UNDO_DEPTH + 1)])
    assert statuses(campaign) == ["accepted"]


def test_each_character_has_a_limit(campaign, inbox):
    for _ in range(MAX_WAITING - 1):
        propose(inbox)
    with pytest.raises(Refusal, match="already wait"):
        propose(inbox)
    propose(inbox, "Mira")
    assert statuses(campaign) == ["waiting"] * (MAX_WAITING + 1)


def test_only_the_latest_answers_are_kept(inbox, key):
    keys = [key]
    for number in range(1, 11):
        inbox.decline(keys[-1], "Not now" * (number % 2))
        propose(inbox)
        keys.append(inbox.file.read()[-1].key)
    assert [each.key for each in inbox.file.read()] == keys[-1 - MAX_ANSWERED :]


@pytest.mark.parametrize(
    "line", ["x" * (MAX_LENGTH + 1), "note \x1b[2J", "note \ud800"], ids=["long", "escape", "half"]
)
def test_unfit_text_is_refused(campaign, inbox, key, line):
    with pytest.raises(Refusal):
        propose(inbox, line=line)
    with pytest.raises(Refusal):
        inbox.decline(key, line)
    assert statuses(campaign) == ["waiting"]


def test_a_damaged_inbox_reads_as_empty_and_is_kept(campaign, inbox, key, contents):
    inbox.accept(campaign, key, [LINE], changed=False)
    inbox.file.path.write_text("{")
    inbox.file.spare.unlink()
    assert statuses(campaign) == []
    propose(inbox)
    inbox.accept(campaign, inbox.file.read()[0].key, [LINE], changed=False)
    assert purse(campaign) == 10
    assert list(contents(campaign.folder / "damaged").values()) == [b"{"]
