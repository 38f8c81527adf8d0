import pytest

from factorum_saves.history.steps import UNDO_DEPTH
from factorum_saves.store import format
from factorum_tui.gm import whole_log


def notes(word, many):
    return [f'note "{word} {number}"' for number in range(many)]


@pytest.fixture
def long(campaign, monkeypatch):
    """Its first commands are in closed files."""
    monkeypatch.setattr(format, "ENTRIES_PER_FILE", 10)
    early = ["character Oda", "character Vex", 'note "Große Beute"', "rename character Oda to=Kel"]
    hidden = ["misfortune Mole start=1 limit=5 hidden=yes"]
    campaign.script([*early, *hidden, *notes("Filler", UNDO_DEPTH + 35), "give Kel solars=+7", "give Vex solars=+8"])
    assert len(campaign.read().closed) == 4
    return campaign


def search(campaign, text, secrets=False):
    snapshot = campaign.read()
    return whole_log.search(snapshot, snapshot.state, text, secrets=secrets)


def texts(campaign, text, secrets=False):
    return [entry.text for entry in search(campaign, text, secrets)]


@pytest.mark.parametrize("secrets", [False, True])
def test_with_no_text_it_is_the_log_in_either_direction(long, secrets):
    log = [entry for entry in long.read().log() if secrets or not entry.secret]
    found = search(long, "", secrets)
    assert list(found) == log
    assert list(reversed(found)) == log[::-1]
    assert [found[-1], found[-len(log)]] == [log[-1], log[0]]


def test_words_names_and_kinds_are_found_in_old_and_recent_entries(long):
    assert texts(long, "beute GROSSE") == ["Große Beute"]
    assert texts(long, "filler 12") == [f"Filler {number}" for number in range(UNDO_DEPTH + 35) if "12" in str(number)]
    assert texts(long, "@oda") == texts(long, "@kel") and len(texts(long, "@oda")) == 3
    assert texts(long, "#money @oda") == texts(long, "@oda #money") == ["Kel gains 7 solars."]
    assert texts(long, "beutefiller") == []


def test_a_secret_that_was_found_with_the_veil_up_is_gone_with_it_down(long):
    for text in ("mole", "#secret", "#misfortune"):
        assert len(texts(long, text, secrets=True)) == 1
        assert texts(long, text) == []


def test_after_more_commands_only_the_new_file_is_read(long, monkeypatch):
    assert len(search(long, "filler")) == UNDO_DEPTH + 35
    long.script(notes("More filler", 10))
    read, real = [], format.read_log
    monkeypatch.setattr(format, "read_log", lambda path, ids: read.append(path.name) or real(path, ids))
    assert len(search(long, "filler")) == UNDO_DEPTH + 45
    assert read == long.read().closed[-1:]


def test_with_an_old_file_damaged_the_recent_entries_are_still_searched(long):
    (long.folder / format.LOG / long.read().closed[0]).write_text("{")
    assert texts(long, "gains") == ["Kel gains 7 solars.", "Vex gains 8 solars."]
