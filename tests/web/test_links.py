"""`factorum link`, and where a link's secret may and may not be found."""

import os
import re
import stat

import pytest

from factorum_saves import demo, exports
from factorum_saves.links import Links


@pytest.fixture
def saga(home):
    return home.create("saga", demo.build("demo-maledictum"))


def token(result):
    assert result.exit_code == 0, result.output
    return result.stdout.split("/")[-2]


def test_link_prints_one_unguessable_link_and_the_same_one_again(saga, cli):
    first = cli("link", "saga", "--as", "Wren")
    assert re.fullmatch(r"http://127\.0\.0\.1:8040/[a-z2-7]{26}/\n", first.stdout)
    assert "only on this machine" in first.stderr
    assert cli("link", "saga", "--as", "wren").output == first.output
    elsewhere = cli("link", "saga", "--as", "Wren", "--url", "https://example.org/table/")
    assert elsewhere.output == f"https://example.org/table/{token(first)}/\n"
    assert token(cli("link", "saga", "--display")) != token(first)
    if os.name == "posix":  # Windows has no modes
        assert stat.S_IMODE((saga.folder / "links.json").stat().st_mode) == 0o600


def test_copies_of_a_campaign_get_different_links(saga, home, cli):
    home.create("twin", demo.build("demo-maledictum"))
    assert token(cli("link", "saga", "--display")) != token(cli("link", "twin", "--display"))


def test_a_link_follows_its_character_through_a_rename(saga, cli):
    wren = token(cli("link", "saga", "--as", "Wren"))
    saga.script(["rename character Wren to=Robin", "character Wren"])
    assert token(cli("link", "saga", "--as", "Robin")) == wren
    assert token(cli("link", "saga", "--as", "Wren")) != wren


def test_a_link_is_in_no_other_file_and_no_export(saga, cli, home):
    secret = token(cli("link", "saga", "--as", "Wren"))
    saga.script(["roll 10 d100=20", "roll 11 d100=20", "advance", "resolve", "mission start"])
    for name in exports.FORMATS.keys() - {"foundry"}:  # the macro needs an imported actor
        result = cli("export", "saga", "--format", name, "--gm", "-o", home.path / f"export-{name}")
        assert result.exit_code == 0, result.output
    holding = [path for path in home.path.rglob("*") if path.is_file() and secret.encode() in path.read_bytes()]
    assert holding == [saga.folder / "links.json"]


def test_neither_undo_nor_a_backup_revives_a_revoked_link(saga, cli):
    old = token(cli("link", "saga", "--as", "Wren"))
    saga.script(["roll 10 d100=20", "roll 11 d100=20", "advance", "resolve", "mission start"])
    assert cli("link", "saga", "--as", "Wren", "--revoke").exit_code == 0
    saga.run("undo")
    assert cli("restore", "saga", "1").exit_code == 0
    assert Links(saga.folder).read().holder(old) is None
    assert token(cli("link", "saga", "--as", "Wren")) != old


def test_a_damaged_file_of_links_opens_nothing(saga, cli):
    old = token(cli("link", "saga", "--display"))
    path = saga.folder / "links.json"
    path.write_bytes(path.read_bytes()[:-5])
    assert Links(saga.folder).read().holder(old) is None
    assert token(cli("link", "saga", "--display")) != old


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "either --as"),
        (["--display", "--as", "Wren"], "either --as"),
        (["--all", "--display"], "either --as"),
        (["--short", "--as", "Wren"], "either --as"),
        (["--short", "--revoke"], "ends by itself"),
        (["--all", "--revoke"], "no such link"),
        (["--as", "Nobody", "--url", "https://example.org"], "Nobody"),
        (["--display", "--revoke"], "no such link"),
        *(
            (["--display", "--url", base], "is not an address")
            for base in ("example.org", "ftp://example.org", "http://a:b@example.org", "http://x:y", "http://x/?a", "")
        ),
    ],
)
def test_a_mistake_is_named_and_makes_no_link(saga, cli, arguments, cause):
    result = cli("link", "saga", *arguments)
    assert result.exit_code and cause in result.stderr and not result.stdout
    assert not (saga.folder / "links.json").exists()
