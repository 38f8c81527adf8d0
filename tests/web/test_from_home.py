"""The way in from home: a remembered address, one server for every campaign, and the television's short link."""

import shutil
import time

import pytest
from websockets.exceptions import ConnectionClosed

from factorum_saves import links
from factorum_saves.links import Links
from tests.web.serving import PATIENCE, Server
from tests.web.tapping import connected

ILSE = "Ilse Varrow"


def printed_links(result):
    return dict(line.split(": ") for line in result.stdout.splitlines())


def test_the_address_is_remembered_and_all_prints_everyones_link(campaign, cli):
    campaign.script(["character Vex", "character Mira"])
    first = cli("link", "saga", "--all", "--url", "https://table.example.org/")
    printed = printed_links(first)
    assert list(printed) == ["Vex", "Mira", "The display"] and len(set(printed.values())) == 3 and not first.stderr
    assert cli("link", "saga", "--as", "Mira").stdout == f"{printed['Mira']}\n"
    assert printed["Mira"].startswith("https://table.example.org/") and "//" not in printed["Mira"][8:]
    assert cli("link", "saga", "--display", "--url", "http://192.168.1.20:8040").stdout.startswith("http://192.168.")
    assert printed_links(cli("link", "saga", "--all")) == printed
    assert "only on this machine" in cli("link", "saga", "--display", "--url", "http://127.0.0.1:8040/").stderr
    assert not Links(campaign.folder).read().address
    assert cli("link", "saga", "--display").stdout.startswith("http://127.0.0.1:8040/")


def test_with_no_name_every_campaign_is_served_even_one_that_is_new_moved_or_beside_a_damaged_one(campaign, home):
    with Server(campaign, named=False) as server:
        link = server.link()
        later, broken = (Links(home.create(name).folder).link(links.DISPLAY, server.base) for name in ("later", "torn"))
        (home.campaigns / "torn" / "campaign.json").write_text("{")
        assert "<h1>saga</h1>" in server.request(link).text and "<h1>later</h1>" in server.request(later).text
        refused = server.request(broken)
        assert refused.status == 409 and "cannot be opened" in refused.text and "torn" not in refused.text
        campaign.folder.rename(home.campaigns / "moved")
        home.open("moved").run("note Onward")
        assert "Onward" in server.request(link).text


def test_with_a_name_no_other_campaign_is_served(server, home):
    other = Links(home.create("other").folder)
    assert server.request(other.link(links.DISPLAY, server.base)).status == 404
    assert server.request(other.short_link(server.base)).status == 404


@pytest.mark.parametrize("named", [True, False])
def test_a_link_that_two_campaigns_share_opens_neither_and_the_gm_is_told(campaign, home, cli, named):
    with Server(campaign, named=named) as server:
        with server.socket(link := server.link()) as display:
            display.recv(PATIENCE)
            shutil.copytree(campaign.folder, home.campaigns / "copy")
            with pytest.raises(ConnectionClosed):
                display.recv(PATIENCE)
        refused = server.request(link)
        assert refused.status == 409 and "opens neither" in refused.text and "copy" not in refused.text
        warning = cli("link", "saga", "--display").stderr.splitlines()[0]
        assert "'copy' and 'saga' have the same links" in warning
        assert cli("link", "copy", "--all", "--revoke").exit_code == 0
        assert server.request(link).status == 200 and "same links" not in cli("link", "saga", "--display").stderr
    assert server.printed.count(warning) == 1


def test_an_imported_backup_gets_new_links_and_says_so(campaign, cli, tmp_path):
    old = cli("link", "saga", "--display").stdout
    cli("export", "saga", "--format", "backup", "--gm", "-o", tmp_path / "backup.json")
    assert "holds no links" in cli("import", "again", tmp_path / "backup.json").stdout
    assert cli("link", "again", "--display").stdout != old


def test_a_link_opens_in_any_letter_case_and_keeps_its_query(server):
    token = server.link().split("/")[-2]
    assert server.request(f"/{token.upper()}?theme=light").headers["location"] == f"{token}/?theme=light"
    assert 'class="light"' in server.request(f"/{token.upper()}/?theme=Light").text


def test_a_short_link_leads_to_the_display_once(server, cli):
    token = server.link().split("/")[-2]
    for ending, way in (("", f"{token}/"), ("/?theme=light", f"../{token}/?theme=light")):
        digits = cli("link", "saga", "--short").stdout.strip().rpartition("/")[2]
        assert len(digits) == 6 and server.request(f"/{digits}{ending}").headers["location"] == way
        assert server.request(f"/{digits}").status == 404


@pytest.mark.parametrize(("wrong_tries", "status"), [(links.SHORT_TRIES - 1, 303), (links.SHORT_TRIES, 404)])
def test_wrong_tries_end_a_short_link_and_a_restart_forgets_none(server, wrong_tries, status):
    short = server.links.short_link(server.base)
    wrong = f"/{(int(short[-6:]) + 1) % 10**6:06}"
    assert {server.request(wrong).status for _ in range(wrong_tries)} == {404}
    server.kill(), server.start()
    assert server.request(short).status == status


@pytest.mark.parametrize(("later", "good"), [(290, True), (301, False), (-60, False)])
def test_a_short_link_lasts_five_minutes(campaign, monkeypatch, later, good):
    own = Links(campaign.folder)
    digits, now = own.short_link("http://localhost")[-6:], time.time()
    monkeypatch.setattr(time, "time", lambda: now + later)
    assert bool(own.try_short_link(digits)) == good


def test_a_short_link_ends_with_the_displays(campaign):
    own = Links(campaign.folder)
    digits = own.short_link("http://localhost")[-6:]
    own.revoke(links.DISPLAY), own.link(links.DISPLAY, "http://localhost")
    assert own.try_short_link(digits) is None


@pytest.mark.parametrize("game", ["maledictum", "rogue-trader"])
def test_a_first_load_is_under_60_kb_and_from_no_other_host(serve, tunnel_to, device, game):
    server = serve(game)
    server.campaign.script([f"note '{'Long ' * 400}'"] * 3)
    tunnel, asked = tunnel_to(server), []
    for link, name in ((server.link(ILSE, tunnel.base), ""), (server.link(base=tunnel.base), "display")):
        page, tunnel.downloaded = device("about:blank", television=bool(name), ignore_https_errors=True), 0
        page.on("request", lambda request: asked.append(request.url))
        page.goto(link)
        connected(page)
        assert 10_000 < tunnel.downloaded < 60_000
    assert asked and all(address.startswith(tunnel.base) for address in asked)
