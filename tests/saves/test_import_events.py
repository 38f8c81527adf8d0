from pathlib import Path

import openpyxl
import pytest

from factorum_core.games.maledictum.data import Party, Sheet
from factorum_core.model.definitions import Effect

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
