"""Starting and stopping a server, on loopback."""

import socket
import subprocess
import sys
from contextlib import suppress
from types import SimpleNamespace
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

import ifaddr
import pytest
import segno

from factorum_cli.networks import networks
from factorum_cli.sharing import share
from factorum_core.model.errors import Refusal
from factorum_saves import servers
from factorum_saves.store import preferences
from factorum_web import sharing
from tests.web.serving import PATIENCE, Server

LOOPBACK = "127.0.0.1"


def interfaces(monkeypatch, **addresses):
    adapters = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in addresses.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)


def test_sharing_invites_everyone_and_takes_the_next_port_if_it_must(campaign, home):
    campaign.run("character Vex")
    home.create("other")
    first, second = share("other", LOOPBACK), share("saga", LOOPBACK)
    try:
        seat, display = second.invitations(second.table_address)
        assert (seat.name, display.name) == ("Vex", "The display") and first.table_address != second.table_address
        with build_opener(ProxyHandler({})).open(seat.link) as page:
            assert b"Vex" in page.read()
        second.revoke(seat.holder)
        new_seat, new_display = second.invitations(second.table_address)
        assert new_seat.link != seat.link and new_display == display
    finally:
        first.stop(), second.stop()
    assert not first.running and not second.running and not servers.running()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has a second loopback address to stand for the Wi-Fi")
def test_the_dashboards_server_also_listens_where_a_tunnel_leads(campaign):
    shared = share("saga", "127.0.0.2")
    try:
        (display,) = shared.invitations(shared.table_address)
        for link in (display.link, display.link.replace("127.0.0.2", LOOPBACK)):
            with build_opener(ProxyHandler({})).open(link) as page:
                assert page.status == 200
    finally:
        shared.stop()


@pytest.mark.parametrize("named", [True, False])
def test_a_running_server_is_noticed_and_neither_doubled_nor_stopped(campaign, cli, named):
    with Server(campaign, named=named) as server:
        shared = share("SAGA", LOOPBACK)
        assert (shared.is_own, shared.table_address, len(servers.running())) == (False, server.base, 1)
        assert server.request(shared.invitations(server.base)[0].link).status == 200
        shared.stop()
        assert shared.running
        assert "already serving" in cli("serve", "--port", server.port).stderr
    assert not shared.running and not list(campaign.folder.parent.glob(".servers/*"))


def test_the_server_ends_when_whoever_shared_is_killed(campaign):
    script = f"from factorum_cli.sharing import share; s = share('saga', '{LOOPBACK}')"
    script += "; print(s.table_address, flush=True); input()"
    with subprocess.Popen([sys.executable, "-c", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as parent:
        address = (LOOPBACK, urlsplit(parent.stdout.readline().strip()).port)
        with socket.create_connection(address, PATIENCE) as connection:
            connection.sendall(b"GET / HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n")
            assert b"404" in connection.recv(100)
        parent.kill()
    with pytest.raises(ConnectionRefusedError):
        for _ in range(PATIENCE * 10):
            with socket.create_connection(address, 5) as connection, suppress(TimeoutError, ConnectionResetError):
                connection.settimeout(0.1)  # not sooner, since Windows takes two seconds to refuse a connection
                connection.recv(1)


def test_a_server_that_cannot_start_says_why(campaign):
    with pytest.raises(Refusal, match=r"^the server did not start$"):
        sharing.Sharing("saga", [sys.executable, "-c", "1 / 0"], LOOPBACK)
    (campaign.folder / "campaign.json").write_text("{")
    with pytest.raises(Refusal, match="cut short or altered"):
        share("saga", LOOPBACK)


def test_the_tables_network_comes_first_and_a_public_address_never(home, monkeypatch):
    interfaces(monkeypatch, lo=LOOPBACK, docker0="172.17.0.1", eth0="203.0.113.9", wlan0="10.0.0.7", six=("::1", 0, 0))
    assert networks() == [("wlan0", "10.0.0.7"), ("docker0", "172.17.0.1")]


def test_a_windows_hotspot_or_vpn_comes_after_the_wi_fi(home, monkeypatch):
    adapters = {
        "Microsoft Wi-Fi Direct Virtual Adapter #2": "192.168.137.1",
        "OpenVPN Data Channel Offload": "10.8.0.2",
        "Intel(R) Wi-Fi 6 AX201 160MHz": "172.20.1.7",
    }
    interfaces(monkeypatch, **adapters)
    assert networks()[0].address == "172.20.1.7"


def test_the_picked_adapter_comes_first_whatever_its_address_now(home, monkeypatch):
    home.create("saga")
    preferences.store(home, preferences.Preferences(network=preferences.Network("tun0", "10.8.0.2")))
    interfaces(monkeypatch, wlan0="192.168.1.7", tun0="10.8.0.9")
    assert networks()[0] == ("tun0", "10.8.0.9")
    interfaces(monkeypatch, wlan0="192.168.1.7")
    assert networks() == [("wlan0", "192.168.1.7")]


def test_without_a_private_network_the_links_say_that_they_work_only_here(campaign, monkeypatch):
    interfaces(monkeypatch, lo=LOOPBACK)
    shared = share("saga")
    shared.stop()
    assert shared.cautions(shared.table_address) == ["This address works only on this machine."]


def test_a_code_holds_its_link_and_fits_a_small_terminal():
    link = f"http://192.168.100.200:8040/{'a' * 26}/"
    lines = sharing.qr_lines(link)
    rows = [[int(cell in half) for cell in line] for line in lines for half in ("▀█", "▄█")]
    assert [row[4:-4] for row in rows[4:-5]] == [list(row) for row in segno.make_qr(link, error="L").matrix]
    assert len(lines) == 21


def test_a_port_in_use_is_named(campaign, cli):
    with socket.create_server((LOOPBACK, 0)) as taken:
        result = cli("serve", "saga", "--port", taken.getsockname()[1])
    assert result.exit_code == 1 and "another program is using it" in result.stderr


def test_the_program_starts_without_loading_the_server():
    script = "import sys, factorum_cli.program, factorum_cli.screens; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "factorum_cli.screens" in loaded
    assert not {"factorum_web", "jinja2", "segno", "starlette", "uvicorn"} & set(loaded)
