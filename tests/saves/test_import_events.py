import json
from pathlib import Path

import openpyxl
import pytest

from factorum_core.engine.apply import suppose
from factorum_core.games.maledictum.data import Party, Sheet
from factorum_core.language.parsing import parse
from factorum_core.model.definitions import Effect
from factorum_core.model.errors import Refusal

EXAMPLES = Path(__file__).parents[2] / "examples" / "events"


@pytest.fixture
def bring(cli, campaign, tmp_path):
    def run(name, text):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return cli("import", "saga", tmp_path / name)

    return run


def table_of(campaign):
    return Party.of(campaign.read().state).event_table


def test_both_examples_give_the_same_events_and_undo_takes_them_back(cli, campaign):
    cli("import", "saga", EXAMPLES / "voidship.toml")
    from_toml = table_of(campaign)
    campaign.run("undo")
    assert table_of(campaign) is None
    cli("import", "saga", EXAMPLES / "voidship.csv")
    assert (from_toml.title, table_of(campaign).events) == ("Between ports", from_toml.events)
    assert (from_toml.events[-1].low, from_toml.events[-1].high) == (96, 100)
    assert from_toml.events[5].effects == [Effect("influence", "Navis Imperialis", 1)]


def test_an_imported_table_is_the_one_rolled_on(cli, campaign):
    campaign.run("character Vex solars=100")
    cli("import", "saga", EXAMPLES / "voidship.csv")
    assert "A crooked game" in campaign.run("event Vex d100=30").entries[0].text
    assert Sheet.of(campaign.read().state.characters[0]).solars == 40


def test_players_cannot_read_the_table_before_it_is_rolled_on(cli, campaign):
    cli("import", "saga", EXAMPLES / "voidship.toml")
    for words in (["show"], ["show", "--json"], ["export"]):
        result = cli(*words, "saga")
        assert result.exit_code == 0 and "Gravity" not in result.stdout


def test_a_workbook_with_a_caption_two_roll_columns_and_percentages(cli, campaign, tmp_path):
    book = openpyxl.Workbook()
    for row in (["Our events"], [], ["From", "To", "Name", "Income", "Page"], [61, 100, "None"], [1, 60, "Slump", 0.5]):
        book.active.append(row)
    book.active["D5"].number_format = "0%"
    book.save(tmp_path / "events.xlsx")
    assert "the column 'Page'" in cli("import", "saga", tmp_path / "events.xlsx").stdout
    assert [(each.low, each.high, each.name, each.income) for each in table_of(campaign).events] == [
        (1, 60, "Slump", 50),
        (61, 100, "None", 100),
    ]


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("e.csv", "Roll,Event\n1-50,A\n52-100,B", "a roll of 51 gives no event"),
        ("e.csv", "Roll;Event\n1-50;A\n50-100;B", "a roll of 50 gives A and B"),
        ("e.csv", "Roll,Event\n10-Jan,A", "row 2, column A: '10-Jan' is not a roll"),
        ("e.csv", "Event,Words\nRiots,Unrest", "needs a column headed Roll"),
        ("e.csv", "Name,SL\nRiots,-1", "needs a column headed Roll"),
        ("e.csv", "Roll,Event\n90-10,A", "must run upwards"),
        ("e.csv", "Roll,Event\n1-100,", "row 2: the event has no name"),
        ("e.csv", "Roll,Event\n,A", "row 2: it has no roll"),
        ("e.csv", "Roll,Event\n1-100,Fire, flood", "row 2 has 3 cells"),
        ("e.csv", "Roll,Event,Income\n1-100,A,1.5", "not a whole number"),
        ("e.csv", "Roll,Event,SL\n1-100,A,99", "row 2: sl"),
        ("e.csv", "Roll,Event,Boon\n1-100,A,luck", "A: effects[0].boon: choose"),
        ("e.csv", "Roll,Event,Name\n1-100,A,B", "column C repeats"),
        ("e.csv", "Roll,Event\n" + "1,A\n" * 101, "at most 100 events"),
        ("e.csv", "2d10,Event\n2-20,A", "'2d10' is not one die"),
        ("e.csv", "Roll,Event\n1-4,A\n5+,B", "5+ does not show which die"),
        ("e.csv", "d6,Event\n1-6,A\n7,B", "B: a d6 cannot roll 7"),
        ("e.csv", "Roll,Event\n1-90,A", "a roll of 91 gives no event"),
        ("e.json", '{"name": "T", "formula": "1d10+2", "results": []}', "is not one die"),
        ("e.json", '{"name": "T", "results": [{"text": "A"}]}', "results[0].range should be two numbers"),
        ("e.toml", "events = []", "it lists no events"),
        ("e.toml", '[[events]]\nname = "A"', "event 1: it needs a roll"),
        ("e.toml", '[[events]]\nroll = "1-100"\nname = "A"\nslot = 1', "did you mean 'slots'"),
        ("e.toml", '[[events]]\nroll = "1-100"\nname = "A"\nsl = "one"', "sl: expected a whole number"),
        ("e.toml", '[[events]]\nroll = 7\nname = "A"\n[feast]', "holds only a title"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_table_is_refused_with_its_cause(bring, campaign, name, text, cause):
    result = bring(name, text)
    assert result.exit_code == 1 and cause in result.stderr
    assert table_of(campaign) is None


def test_it_is_refused_where_its_game_is_not_played(bring, campaign):
    campaign.run("campaign games=rogue-trader")
    assert "campaign games=" in bring("e.csv", "Roll,Event\n1-100,A").stderr


def test_words_pasted_from_a_book_are_cleaned(bring, campaign):
    bring("e.csv", 'Roll,Event,Words\n1-100,Hab\x02block ﬁre,"It spreads\nfast."')
    (event,) = table_of(campaign).events
    assert (event.name, event.words) == ("Hab-block fire", "It spreads fast.")


def rows_of(campaign):
    return [(event.low, event.high, event.name, event.words) for event in table_of(campaign).events]


def roll_table(formula, *results):
    return json.dumps({"name": "Rumours", "formula": formula, "results": results})


def test_foundry_versions_12_and_13_give_the_same_table(bring, campaign):
    long = "The lifts stop: " + "everyone climbs " * 5 + "today."
    old = [{"range": [1, 4], "text": "A <b>quiet</b> week"}, {"range": [5, 6], "text": long}]
    words = f'<p>{long[16:]}</p><section class="secret"><section>The cult</section> did it</section>'
    new = [
        {"range": [5, 99], "name": "The lifts stop", "description": words},
        {"range": [1, 4], "name": "", "description": "<p>A @UUID[Item.x]{quiet}&nbsp;week</p>"},
    ]
    for results in (old, new):
        assert bring("t.json", roll_table("1d6", *results)).exit_code == 0
        assert rows_of(campaign) == [(1, 4, "A quiet week", ""), (5, 6, "The lifts stop", long[16:])]
        assert (table_of(campaign).title, table_of(campaign).die) == ("Rumours", 6)
        campaign.run("undo")


@pytest.mark.parametrize(
    ("text", "die"),
    [
        ("Roll,Result\n01-90,A\n91+,B", 100),
        ("Result,Event\n01-90,A\n91 or more,B", 100),
        ("D20,Result\n1-5,A\n6+,B", 20),
        ("Roll (1d7),Event\n1-5,A\n6-7,B", 7),
        ("Roll,Event\n1-5,A\n6-10,B", 10),
    ],
)
def test_a_table_is_rolled_with_its_own_die(bring, campaign, text, die):
    assert f"rolled with a d{die}" in bring("e.csv", text).stdout
    assert rows_of(campaign)[-1][1:3] == (die, "B")
    campaign.run("character Vex")
    assert ": B" in campaign.run(f"event Vex d100={die}").entries[0].text
    with pytest.raises(Refusal, match=f"from 1 to {die}"):
        campaign.run(f"event Vex d100={die + 1}")


def test_the_program_rolls_the_tables_die(bring, campaign):
    bring("e.toml", 'die = "d4"\n[[events]]\nroll = "1+"\nname = "A"')
    state = campaign.run("character Vex") and campaign.read().state
    assert suppose(state, parse(state, "event Vex")).command.values["d100"] == 4
