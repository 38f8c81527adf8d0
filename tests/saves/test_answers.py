"""A proposal's standing, answer and label follow every correction."""

import pytest

from factorum_core.forms.seats.sending import Act, Sending
from factorum_core.model.errors import Refusal
from factorum_saves.history.steps import UNDO_DEPTH
from factorum_saves.store import backups, restore
from tests.saves.test_seats import INCOME, SCOUT, WHISPERS, Table

ACQUIRE = "acquire Auspex who=Vex availability=common"


@pytest.fixture
def table(campaign):
    return Table(campaign)


def answers(table, who="Vex"):
    return table.feed.place(table.feed.character_named(who)).answers


def accept(table, line, addition=""):
    table.propose("Vex", line)
    (proposal,) = table.waiting()
    table.inbox.accept(table.campaign, proposal.key, [proposal.proposed.line + addition], changed=False)
    return proposal.key


def last_number(table):
    return table.campaign.read().history.next_number - 1


def test_the_answer_follows_a_correction_and_its_undo_and_outlasts_its_step(table):
    accept(table, ACQUIRE, " d100=99")
    (failed,) = answers(table)
    assert "fails to secure" in failed.words
    table.campaign.run(f"amend {last_number(table)} d100=05")
    (secured,) = answers(table)
    assert "secures" in secured.words
    table.campaign.run("undo")
    assert answers(table) == [failed]
    table.campaign.script(["redo", *["note later"] * (UNDO_DEPTH + 300)])
    assert answers(table) == [secured]


def test_each_of_several_that_are_accepted_at_once_has_its_own_answer(table):
    table.propose("Vex", SCOUT, INCOME)
    waiting = table.waiting()
    table.inbox.accept_together(
        table.campaign, [each.key for each in waiting], [each.proposed.line for each in waiting]
    )
    table.campaign.run(f"amend {last_number(table) - 1} area=Spire")
    income, scout = answers(table)
    assert "Spire" in scout.words and "Spire" not in income.words and income.words


def withdraw(table, key):
    table.send("Vex", Sending(("",), act=Act.WITHDRAW, about=key))


def change(table, key):
    table.propose("Vex", INCOME, about=key)


def decline(table, key):
    table.inbox.decline(key, "No")


ENDINGS = [(withdraw, "withdrawn"), (change, "changed by its player"), (decline, "declined")]


@pytest.mark.parametrize(("end", "why"), ENDINGS)
@pytest.mark.parametrize("amended", [False, True])
def test_an_acceptance_is_not_redone_once_its_proposal_is_taken_back(table, contents, end, why, amended):
    key = accept(table, SCOUT)
    table.campaign.script([f"amend {last_number(table)} area=Spire", "undo", "undo"] if amended else ["undo"])
    end(table, key)
    before = contents(table.campaign.folder)
    for script in (["redo"], ["redo", "note Onwards"]):
        with pytest.raises(Refusal, match=f"Vex's proposal Scout Docks, which has since been {why}"):
            table.campaign.script(script)
    assert contents(table.campaign.folder) == before


def test_a_redo_is_refused_however_many_answers_came_since(table):
    key = accept(table, SCOUT)
    table.campaign.run("undo")
    for _ in range(15):
        withdraw(table, key)
        table.propose("Vex", INCOME)
        key = table.waiting()[0].key
    with pytest.raises(Refusal, match="withdrawn"):
        table.campaign.run("redo")


def test_an_agreement_counts_as_it_stands_at_the_redo(table):
    key = accept(table, WHISPERS)
    table.campaign.run("undo")
    table.send("Mira", Sending(("",), act=Act.AGREE, about=key))
    table.campaign.run("redo")
    assert [answer.status for answer in answers(table, "Mira")] == ["accepted"]
    table.campaign.run("undo")
    table.inbox.accept(table.campaign, key, [WHISPERS], changed=False)
    table.campaign.run("undo")
    table.send("Mira", Sending(("",), act=Act.WITHDRAW, about=key))
    with pytest.raises(Refusal, match="Mira's agreement to"):
        table.campaign.run("redo")


@pytest.mark.parametrize(("end", "why"), ENDINGS)
def test_a_restore_that_brings_back_an_acceptance_says_so_and_no_other_version_waits(table, end, why):
    key, folder = accept(table, SCOUT), table.campaign.folder
    number = backups.take(folder, folder / "campaign.json", [], backups.Occasion.ROUTINE)
    table.campaign.run("undo")
    end(table, key)
    assert any(why in line for line in restore.restore(folder, str(number)))
    assert [(answer.label, answer.status) for answer in answers(table)] == [("Scout Docks", "accepted")]
    assert table.waiting() == []


def test_a_label_follows_a_rename_and_outlasts_a_removal(table):
    table.propose("Vex", WHISPERS)
    table.campaign.run("rename faction Administratum to=Munitorum")
    assert [each.label for each in table.waiting()] == ["Whispers in Munitorum"]
    assert [each.label for each in table.seat("Vex").view().waiting] == ["Whispers in Munitorum"]
    decline(table, table.waiting()[0].key)
    assert [answer.label for answer in answers(table)] == ["Whispers in Munitorum"]
    table.campaign.run("remove faction Munitorum")
    assert [answer.label for answer in answers(table)] == ["Whispers in Administratum"]


@pytest.mark.parametrize(
    "meanwhile",
    [["campaign downtime=14"], ["campaign downtime=99"], ["undo", "redo"], ["undo", "mission start"]],
)
def test_the_next_downtime_is_the_next_to_begin(table, meanwhile):
    table.campaign.script(["campaign downtime=41", "mission start", "mission end", "mission start"])
    table.propose("Vex", SCOUT, early=True)
    for line in meanwhile:
        table.campaign.run(line)
        assert table.waiting() == []
    table.campaign.run("mission end")
    assert [each.label for each in table.waiting()] == ["Scout Docks"]
    table.campaign.run("undo")
    assert table.waiting() == []


def test_one_that_is_not_answered_in_its_downtime_goes_on_waiting_for_the_gm(table):
    table.campaign.run("mission start")
    table.propose("Vex", SCOUT, early=True)
    table.campaign.script(["mission end", "campaign downtime=1", "mission start"])
    assert len(table.waiting()) == 1
