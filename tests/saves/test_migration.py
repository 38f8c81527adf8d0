"""What the example campaign does not cover of format 1: renames, reused names, favours and old proposals."""

import ast
import json
import shutil
from pathlib import Path

import msgspec
import pytest

from factorum_core.common.proposals import Proposed, as_it_stands
from factorum_core.common.rename import renaming
from factorum_core.engine.rulebook import rulebook
from factorum_core.games.maledictum.data import Materials, Outlay, Party, Sheet
from factorum_core.games.rogue_trader.data import Dynasty, Order
from factorum_core.language.parsing import parse
from factorum_core.model import categories
from factorum_core.model.errors import Refusal
from factorum_saves import migrations
from factorum_saves.exports import destination
from factorum_saves.history.editor import Editor
from factorum_saves.migrations.format_1 import log as old_log
from factorum_saves.migrations.format_1 import proposals
from factorum_saves.migrations.format_1.identity import Tracker
from factorum_saves.migrations.format_1.state import Conversion
from factorum_saves.migrations.format_2 import state as format_2
from factorum_saves.players import Feed
from factorum_saves.store import archive, backups, files, format
from factorum_saves.store.errors import Damaged
from factorum_saves.store.inbox import Inbox

INPUTS = Path(__file__).with_name("format_1")
EXAMPLE = Path(__file__).parents[2] / "saves" / "examples" / "format-1"


@pytest.fixture
def old(home):
    shutil.copytree(INPUTS / "renamed", home.campaigns / "old")
    return home.open("old")


def ids(things):
    return {each.name: each.id for each in things}


def people(campaign):
    return ids(campaign.read().state.characters)


def body_of(path):
    return json.loads(path.read_bytes())["campaign"]["1"]["body"]


def as_the_game_writes_it(state):
    """With each game's data passed through its own types, and every default left out."""
    holders = [(Party, state), (Dynasty, state), *((Sheet, who) for who in state.characters)]
    holders += [(Order if e.kind == "background" else Outlay, e) for e in state.endeavours]
    holders += [(Materials, each) for each in state.projects if each.kind == "craft"]
    for sort, holder in holders:
        sort.of(holder)
    return json.loads(msgspec.json.encode(state))


@pytest.mark.parametrize("folder", [EXAMPLE, INPUTS / "renamed"])
def test_every_past_state_is_what_the_game_would_write_and_undo_reaches_it(folder):
    plain, tracker = body_of(folder / format.HEAD)["history"], Tracker()
    moments = [tracker.start(plain["state"])]
    for step in reversed(plain["done"]):
        moments.append(tracker.back(moments[-1], step))
    history = format.read_head(folder / format.HEAD).history
    for step in history.done:
        step.replaced = []  # so that undo keeps to the line that was just walked
    history.fixed = 0
    for moment in moments:
        assert as_the_game_writes_it(history.state.copy()) == format_2.state(Conversion(moment, tracker).state())
        if history.done:
            Editor(history, None).run("undo")


@pytest.mark.parametrize("folder", [EXAMPLE, INPUTS / "renamed"])
def test_the_ledger_sums_to_profit_factor_in_every_past_state_and_backup(folder):
    for path in [folder / format.HEAD, *folder.glob("backups/*.json")]:
        history = format.read_head(path).history
        while True:
            held = Dynasty.of(history.state)
            costs = {each.about.id: -each.amount for each in held.sources if each.kind == "misfortune"}
            assert sum(each.amount for each in held.sources) == held.profit
            assert costs == {each.id: each.charged for each in history.state.misfortunes if each.charged}
            if not history.last_step:
                break
            Editor(history, None).run("undo")


def test_an_old_ledger_is_carried_forward_and_goes_on(old):
    def ledger():
        return [(each.about.name, each.amount) for each in Dynasty.of(old.read().state).sources]

    profit, (sect, eye, _) = Dynasty.of(old.read().state).profit, old.read().state.misfortunes
    assert ledger() == [("carried forward", profit + 5), (sect.name, -2), (eye.name, -3)]
    old.run(f"remove misfortune {sect.name}")
    assert ledger() == [("carried forward", profit + 5), (eye.name, -3)]


def test_it_imports_nothing_of_the_core():
    trees = [ast.parse(path.read_bytes()) for path in Path(migrations.__file__).parent.rglob("*.py")]
    imported = {node.module for tree in trees for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)}
    own = {name for name in imported if name.startswith("factorum") and ".migrations" not in name}
    assert own == {"factorum_saves.history.patches"}


def test_reading_writes_nothing_and_the_first_write_keeps_the_old_head_for_good(old, cli, contents):
    before, read = contents(old.folder), old.read()
    for words in (["show"], ["show", "--gm", "--json"], ["export"], ["restore"]):
        assert cli(*words, "old").exit_code == 0
    assert contents(old.folder) == before
    old.run("note again")
    assert format.read_stored(old.folder / format.HEAD).version == format.FORMAT
    assert old.read().state == read.state and list(old.read().log())[:-1] == list(read.log())
    for _ in range(backups.KEEP_AT_MOST + 5):
        backups.take(old.folder, old.folder / format.HEAD, [], backups.Occasion.ROUTINE)
    (kept,) = (each for each in backups.listed(old.folder) if each.occasion == "before-upgrade")
    assert kept.path.read_bytes() == before[old.folder / format.HEAD]
    assert all(path.read_bytes() == data for path, data in before.items() if path.parent.name == format.LOG)


def test_failed_first_writes_keep_one_backup(old, no_room):
    for _ in range(2):
        with no_room(format.HEAD), pytest.raises(Refusal):
            old.run("note again")
    assert len(backups.listed(old.folder)) == 1


def test_a_thing_keeps_its_id_through_renames_removals_and_reused_names(old):
    history, seen = old.read().history, {}
    now = ids(history.state.characters)
    while history.last_step:
        for category in rulebook(history.state).categories.values():
            for thing in category.everywhere(history.state):
                seen.setdefault(thing.id, set()).add(thing.name)
        Editor(history, None).run("undo")
    assert seen[now["Oda"]] == {"Oda"}
    assert sorted(map(sorted, (names for names in seen.values() if names & {"Oda", "Knife"}))) == [
        ["Blade", "Knife"],
        ["Kel", "Oda"],
        ["Knife"],
        ["Oda"],
    ]


def test_an_amendment_that_was_undone_can_be_redone(old):
    before = old.read().state
    old.run("redo")
    assert Sheet.of(old.read().state.characters[2]).solars == 12
    old.run("undo")
    assert old.read().state == before and Sheet.of(before.characters[2]).solars == 11


def test_closed_entries_belong_to_whoever_had_the_name_then(old):
    snapshot, now = old.read(), people(old)
    gifts = [entry for entry in snapshot.closed_log() if "First" in entry.text or "Second" in entry.text]
    first_vex, first_dane, vex, dane = (entry.ids[0] for entry in gifts)
    assert (first_vex, vex, dane) == (now["Mira"], now["Vex"], now["Dane"]) and first_dane not in now.values()
    assert gifts[0].balance("purse", now["Mira"]) == 501
    assert list(snapshot.newest_first()) == list(snapshot.log())[::-1]


def test_a_former_name_and_what_a_group_rolled_for_become_data(old):
    log = list(old.read().log())
    renames = [(old, thing.name) for old, thing in filter(None, map(renaming, log))]
    assert renames == [("Vex", "Mira"), ("Oda", "Kel")]
    tests = [{"who": who, "skill": "Rapport", "parts": [["Rapport", 40]], "die": 10} for who in ("Vex", "Mira")]
    text = "Whispers in Navy: Vex tests Rapport, 10 against 40, a success (+3 SL); Mira tests Rapport, 10 against 40."
    assert old_log.entry({"topic": "roll", "text": text, "tests": tests}, {}, {})["heading"] == "Whispers in Navy"


def test_a_misfortune_is_told_from_one_whose_name_starts_alike(old):
    snapshot = old.read()
    sect, eye, _ = snapshot.state.misfortunes
    course = {each.name: [entry.text for entry in snapshot.log() if each.id in entry.ids] for each in (sect, eye)}
    assert [len(texts) for texts in course.values()] == [3, 2]
    assert not any("Eye" in text for text in course["Sect"]) and all("Eye" in text for text in course[eye.name])
    assert [each.charged for each in snapshot.state.misfortunes] == [2, 3, 0]


def test_a_roll_keeps_its_verdict(old):
    """Under today's rules, its bonus would make it a success."""
    (test,) = old.read().state.endeavours[-1].tests
    assert (test.told(), test.note) == ("71 against 45, a failure (−0 SL)", ", +3 SL")
    assert test.skill_id == old.read().state.characters[0].skills[0].id


def test_a_running_commission_has_its_debt_and_delivery_adds_no_other(old):
    state = old.read().state
    assert [(each.name, each.debtor.name) for each in state.debts] == [("A prayer", "Vex"), ("A relic", "Mira")]
    assert (Outlay.of(state.endeavours[0]).debt, Outlay.of(state.endeavours[0]).missions) == (state.debts[1].id, 1)
    old.script(["undo", "undo"])
    assert old.read().state.debts == state.debts
    old.run("resolve 1")
    assert old.read().state.debts == state.debts


def test_amend_names_an_outcome_that_would_differ_and_waits_for_a_word(old, contents):
    old.run("note first")
    before = contents(old.folder)
    with pytest.raises(Refusal, match=r"Command 229 .* a success .* confirm=yes"):
        old.run("amend 222 solars=+9")
    assert contents(old.folder) == before
    old.run("amend 222 solars=+9 confirm=yes")
    assert old.read().state.endeavours[-1].tests[0].success


def test_amend_across_steps_whose_outcome_is_the_same_needs_no_word(old):
    old.script(["undo"] * 4)
    before = old.read().state
    old.run("amend 217 total=50")
    after = old.read().state
    assert after.characters[0].skills[0].total == 50
    assert (ids(after.characters), after.debts) == (ids(before.characters), before.debts)
    old.run("undo")
    assert old.read().state == before


def test_waiting_proposals_stay_with_their_characters_and_one_that_ran_never_runs_again(old):
    now, inbox = people(old), Inbox(old.folder)
    old.script(["rename character Dane to=Holt", "character Dane"])
    history = old.read().history
    order, worship, ran = inbox.read(history)
    assert (order.proposed.character, worship.proposed.character) == (now["Mira"], now["Dane"])
    assert order.label == "Kel's run (asks for days=45)"
    assert as_it_stands(history.state, order.proposed).values["name"] == "Kel's run"
    assert as_it_stands(history.state, worship.proposed).values["who"] == "Holt"
    inbox.accept(old, worship.key, ["note accepted"], changed=False)
    with pytest.raises(Refusal, match="already been answered"):
        inbox.accept(old, ran.key, ["note twice"], changed=False)
    inbox.decline(order.key, "No")
    assert [each.status for each in inbox.read(old.read().history)] == ["declined", "accepted", "changed"]


@pytest.mark.parametrize(
    ("kept", "asked"),
    [
        ("craft item=Rod price=400 availability=rare", "needed=7 materials=50"),
        ("commission item=Rod availability=rare cost=90", "missions=2"),
        ("medicae injuries=Burn", "cost=30"),
        ("freeform name=Pray skill=Stealth", "difficulty=hard"),
        ("background name=Survey", "quality=best"),
    ],
)
def test_a_waiting_proposal_that_sets_what_is_now_the_gms_can_still_be_accepted(old, kept, asked):
    waiting = {"who": "Mira", "status": "waiting", "downtime": 1, "key": "k", "label": "It"}
    migrated = proposals.proposal(waiting | {"line": f"declare {kept} who=Mira {asked}"}, {})
    assert migrated["asked"] == asked
    state, line = old.read().state, migrated["proposed"]["line"]
    command = as_it_stands(state, Proposed(people(old)["Mira"], line))
    assert command.values == parse(state, f"declare {kept} who=Mira").values


def test_an_old_invitation_opens_whom_it_opened_then(old, home):
    then = people(old)
    old.script(["rename character Dane to=Holt", "character Dane", "remove character Oda", "character Oda"])
    copy = home.create("copy", *archive.load(archive.dump(old.read()).encode()))
    for feed in (Feed(old), Feed(copy)):
        assert feed.character_invited_as("Dane") == then["Dane"] != feed.character_named("Dane")
        assert feed.character_invited_as("Vex") == then["Vex"]
        assert feed.character_invited_as("Holt") == then["Dane"]
        with pytest.raises(Refusal):
            feed.character_invited_as("Oda")


def test_an_exported_backup_agrees_with_the_head_and_a_later_one_may_replace_it(old, home, tmp_path):
    exported = Path(shutil.copy(INPUTS / "exported.json", tmp_path))
    history, snapshot = archive.load(exported.read_bytes()).history, old.read()
    assert (history.state, history.done, history.undone) == (
        snapshot.state,
        snapshot.history.done,
        snapshot.history.undone,
    )
    assert history.entries() == list(snapshot.log())
    old.run("note later")
    destination.write(home, exported, archive.dump(old.read()).encode(), secrets=True)
    assert archive.load(exported.read_bytes()).history.entries()[-1].text == "later"


@pytest.mark.parametrize("body", [[], {}, {"history": {"state": {"characters": [3]}}}, {"history": {"state": 1}}])
def test_a_head_of_the_wrong_shape_is_damaged(old, body):
    raw = msgspec.json.encode(body)
    files.put_table(old.folder / format.HEAD, "campaign", [{"format": 1, "sha256": files.digest(raw), "body": body}])
    with pytest.raises(Damaged):
        old.read()


@pytest.fixture
def dynasty(home, cli):
    assert cli("import", "dynasty", INPUTS / "dynasty.json").exit_code == 0
    return home.open("dynasty")


def test_amend_needs_no_word_for_figures_that_format_1_never_kept(dynasty):
    dynasty.run("amend 1 solars=20")
    state = dynasty.read().state
    assert (Sheet.of(state.characters[0]).solars, Dynasty.of(state).profit) == (20, 42)


def test_the_first_recap_tells_old_acquisitions_and_no_bookkeeping(dynasty, cli):
    recap = cli("export", "dynasty", "--format", "discord").output
    assert "secures Armsmen" in recap and "fails to secure Cutter" in recap
    assert "against" not in recap and "ledgers stand" not in recap


def test_finished_misfortunes_open_whole_and_filing_them_is_no_new_outcome(home, cli, monkeypatch):
    monkeypatch.setattr(categories, "FINISHED_KEPT", 1)
    assert cli("import", "finished", INPUTS / "finished.json").exit_code == 0
    campaign = home.open("finished")
    assert list(ids(campaign.read().state.misfortunes)) == ["Live", "Audit", "Blight"]
    campaign.run("amend 1 profit=50")
    assert list(ids(campaign.read().state.misfortunes)) == ["Live", "Blight"]
    campaign.script(["note filler"] * 500)
    for whose in ([], ["--gm"]):
        shown = json.loads(cli("show", "finished", "--json", *whose).output)
        assert [each["name"] for each in shown["misfortunes"]] == ["Audit", "Live", "Blight"]
        assert shown["profit"] == sum(each["amount"] for each in shown["ledger"]) == 45
