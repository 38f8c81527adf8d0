import pytest

from factorum_core.model.errors import Refusal
from factorum_saves.store.errors import SaveError
from factorum_saves.store.inbox import MAX_ANSWERED, MAX_LENGTH, MAX_WAITING, Inbox

LINE = "give Vex solars=+5"


@pytest.fixture
def inbox(campaign):
    campaign.run("character Vex")
    made = Inbox(campaign.folder)
    made.propose("Vex", LINE, "A stipend")
    return made


def purse(campaign):
    return campaign.read().state.characters[0].solars


@pytest.mark.parametrize(("changed", "status"), [(False, "accepted"), (True, "changed")])
def test_a_proposal_runs_once(campaign, inbox, changed, status):
    inbox.accept(campaign, 1, [LINE], changed=changed)
    with pytest.raises(Refusal, match="already been answered"):
        inbox.accept(campaign, 1, [LINE], changed=changed)
    assert (purse(campaign), inbox.read()[0].status) == (5, status)


def test_a_proposal_that_is_refused_or_not_saved_still_waits(campaign, inbox, no_room):
    with pytest.raises(Refusal):
        inbox.accept(campaign, 1, ["mission end"], changed=True)
    with no_room("campaign.json"), pytest.raises(SaveError):
        inbox.accept(campaign, 1, [LINE], changed=False)
    assert (purse(campaign), len(inbox.waiting())) == (0, 1)


def test_a_proposal_runs_once_even_if_the_inbox_never_heard(campaign, inbox, no_room):
    with no_room("inbox.json"):
        result = inbox.accept(campaign, 1, [LINE], changed=False)
    assert result.entries and "still shows as waiting" in result.notice
    with pytest.raises(Refusal, match="already been answered"):
        inbox.accept(campaign, 1, [LINE], changed=False)
    assert (purse(campaign), inbox.read()[0].status) == (5, "accepted")


def test_each_character_has_a_limit(inbox):
    for _ in range(MAX_WAITING - 1):
        inbox.propose("Vex", LINE, "")
    with pytest.raises(Refusal, match="already wait"):
        inbox.propose("Vex", LINE, "")
    inbox.propose("Mira", LINE, "")
    assert len(inbox.waiting()) == MAX_WAITING + 1


def test_only_the_latest_answers_are_kept(inbox):
    for number in range(1, 11):
        inbox.decline(number, "Not now" * (number % 2))
        inbox.propose("Vex", LINE, "")
    assert [each.id for each in inbox.read()] == list(range(11 - MAX_ANSWERED, 12))


@pytest.mark.parametrize(
    "line", ["x" * (MAX_LENGTH + 1), "note \x1b[2J", "note \ud800"], ids=["long", "escape", "half"]
)
def test_unfit_text_is_refused(inbox, line):
    with pytest.raises(Refusal):
        inbox.propose("Vex", line, "")
    with pytest.raises(Refusal):
        inbox.decline(1, line)
    assert len(inbox.waiting()) == 1


def test_a_damaged_inbox_reads_as_empty_and_is_kept(campaign, inbox, contents):
    inbox.accept(campaign, 1, [LINE], changed=False)
    inbox.path.write_text("{")
    assert inbox.read() == []
    inbox.propose("Vex", LINE, "")
    inbox.accept(campaign, 1, [LINE], changed=False)
    assert purse(campaign) == 10
    assert list(contents(campaign.folder / "damaged").values()) == [b"{"]
