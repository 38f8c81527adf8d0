import hashlib
import json

import pytest

from factorum_core.model.errors import Refusal
from factorum_saves.store import archive
from factorum_saves.store.format import ENTRIES_PER_FILE, FORMAT

PLAY = [
    "character 'Æsa 🜏 C:\\new' solars=500",
    "character Vex solars=500",
    "skill Vex Command total=50",
    "dynasty profit=40",
    "declare background who=Vex name=Survey months=2 profit=3",
    "roll 1 d100=20",
    "note 'A secret' secret=yes",
    "amend 6 d100=30",
    "note Regretted",
    "undo",
]


@pytest.fixture
def backup(campaign):
    campaign.script(PLAY)
    return archive.dump(campaign.read())


def signed(document):
    """A changed backup with its checksum made good, by the method that the manual gives."""
    body = json.dumps(document["campaign"], separators=(",", ":"))
    return json.dumps(document | {"sha256": hashlib.sha256(body.encode()).hexdigest()}).encode()


def test_a_copy_is_the_same_campaign_and_plays_on_alike(home, campaign, backup):
    copy = home.create("copy", *archive.load(backup.encode()))
    assert copy.read().history == campaign.read().history
    future = ["redo", "undo", "undo", "declare bank who=Vex amount=100 risk=10", "advance months=12", "resolve 1"]
    for each in (campaign, copy):
        each.script([*future, "mission start", "mission end", "resolve 2"])
    assert archive.dump(copy.read()) == archive.dump(campaign.read())


def test_closed_log_files_are_included(home, campaign):
    notes = [f"Entry {number}" for number in range(ENTRIES_PER_FILE * 3)]
    campaign.script([f"note '{text}'" for text in notes])
    assert campaign.read().head.closed
    copy = home.create("copy", *archive.load(archive.dump(campaign.read()).encode()))
    assert [entry.text.rstrip(".") for entry in copy.read().log()] == notes


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode("ascii"),
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: json.dumps(json.loads(text), indent=4, ensure_ascii=False).replace("\n", "\r\n").encode(),
        lambda text: json.dumps(json.loads(text), indent="\t", ensure_ascii=False).encode("utf-16"),
    ],
    ids=["as written", "byte order mark", "PowerShell", "indented", "indented UTF-16"],
)
def test_layout_and_encoding_are_not_alterations(campaign, backup, saved):
    assert archive.is_backup(saved(backup))
    assert archive.load(saved(backup)).history == campaign.read().history


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_cut_backup_is_known_and_refused(backup, encoding):
    data = backup.rstrip().encode(encoding)
    for length in [*range(41, len(data), 97), len(data) - 1]:
        assert archive.is_backup(data[:length])
        with pytest.raises(Refusal, match="cut short"):
            archive.load(data[:length])


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"solars":500', '"solars":900'),
        ('"seed":"', '"seed":"0'),
        ('"sha256":"', '"sha256":"0'),
        ('"sha256"', '"sum"'),
        (archive.ABOUT, "Mine"),
        (f'"format":{FORMAT}', '"format":"one"'),
        (f'"format":{FORMAT}', '"format":0'),
        ('"campaign":', '"campaign":' + "[" * 100_000),
    ],
    ids=lambda text: text[:16],
)
def test_an_altered_backup_is_known_and_refused(backup, old, new):
    data = backup.replace(old, new, 1).encode()
    assert archive.is_backup(data)
    with pytest.raises(Refusal, match="altered"):
        archive.load(data)


@pytest.mark.parametrize("control", ["\x1b[2J", "\n", "\\\t", "\x7f", "\x9b", "\u202e", "\ud800"], ids=ascii)
def test_control_characters_are_refused_even_in_an_undone_step(backup, control):
    document = json.loads(backup)
    assert archive.load(signed(document))
    document["campaign"]["undone"][0]["patch"] = [{"path": ["title"], "old": "saga", "new": control}]
    with pytest.raises(Refusal, match="altered"):
        archive.load(signed(document))


def test_keys_in_another_order_are_refused_since_order_of_entry_is_kept_in_them(backup):
    data = json.dumps(json.loads(backup, object_pairs_hook=lambda pairs: dict(reversed(pairs)))).encode()
    assert archive.is_backup(data)
    with pytest.raises(Refusal, match="order of its keys"):
        archive.load(data)


def test_a_wrong_shape_is_refused(backup):
    document = json.loads(backup)
    document["campaign"]["state"]["day"] = "Tuesday"
    with pytest.raises(Refusal, match="altered"):
        archive.load(signed(document))


def test_a_newer_format_asks_for_an_upgrade():
    with pytest.raises(Refusal, match="newer Factorum"):
        archive.load(json.dumps({"about": archive.ABOUT, "format": FORMAT + 1}).encode())


def test_what_is_too_big_to_read_is_not_written(campaign, backup, monkeypatch):
    monkeypatch.setattr(archive, "MAX_BYTES", len(backup) - 1)
    with pytest.raises(Refusal, match="at most"):
        archive.load(backup.encode())
    with pytest.raises(Refusal, match="at most"):
        archive.dump(campaign.read())


@pytest.mark.parametrize("data", [b"", b'{"name": "Factorum backup", "type": "character"}', b"about,Factorum backup"])
def test_other_files_are_not_backups(data):
    assert not archive.is_backup(data)


def test_a_backup_with_a_catalogue_is_read_back(campaign):
    campaign.script(["catalogue 'Lho \"gold\" sticks' price=5", "catalogue Auspex price=300 availability=rare"])
    snapshot = campaign.read()
    assert archive.load(archive.dump(snapshot).encode()).history.state == snapshot.state
