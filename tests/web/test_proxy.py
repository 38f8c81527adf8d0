"""The manual's own nginx configuration, with HTTPS, on loopback."""

import re
import shutil
import socket
import subprocess
from pathlib import Path

import pytest

from factorum_web import limits
from tests.web.conftest import lacking
from tests.web.tapping import accept, connected, sees, taps
from tests.web.tunnel import NAME, certify

MANUAL = (Path(__file__).parents[2] / "docs" / "server.md").read_text(encoding="utf-8")
NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
ILSE = "Ilse Varrow"


@pytest.fixture
def proxy(server, tmp_path):
    """Its address. Everything that nginx is not told to leave out is logged in `tmp_path`."""
    if not (NGINX and shutil.which("openssl")):
        lacking("the test of a reverse proxy needs nginx and openssl")
    certify(tmp_path)
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    site = re.search(r"```nginx\n(.*?)```", MANUAL, re.DOTALL)[1]
    site = site.replace("listen 443", f"listen 127.0.0.1:{port}").replace(":8040", f":{server.port}")
    site = site.replace("/etc/letsencrypt/live/table.example.org", str(tmp_path)).replace("table.example.org", NAME)
    folders = "".join(f"{each}_temp_path {each};" for each in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    (tmp_path / "nginx.conf").write_text(
        f"daemon off; master_process off; pid pid; error_log stderr notice; events {{}}"
        f"http {{ access_log access.log; error_log error.log; {folders} {site} }}"
    )
    command = [NGINX, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as nginx:
        try:
            assert "[notice]" in (line := nginx.stderr.readline()), line  # it is listening by then
            yield f"https://{NAME}:{port}"
        finally:
            nginx.kill()


def test_a_seat_works_behind_https_and_the_proxy_logs_no_link(server, device, proxy, tmp_path):
    phone = device(server.link(ILSE).replace(server.base, proxy), ignore_https_errors=True)
    sees(phone, "No link was made for this address")
    link = server.link(ILSE, proxy)
    phone.goto(link[:-1])
    taps(phone, "Make a proposal", "Training Rites", "• Navigation", "Send")
    assert phone.url == link
    server.kill()
    connected(phone, "no")
    second = phone.context.new_page()
    assert second.goto(link).status == 502
    server.start()
    accept(server)
    sees(phone, "accepted", ".answers")

    second.goto(f"data:text/html,<form method=post action='{link}send'><button>Post</button></form>")
    with second.expect_response(f"{link}send") as posted:
        second.click("button")
    assert posted.value.status == 403
    logs = [path.read_text() for path in tmp_path.glob("*.log")]
    assert logs and not any(link.split("/")[-2] in each for each in logs)


def test_the_manual_states_every_limit():
    table = MANUAL.partition("## Limits")[2].partition("## ")[0]
    stated = {int(each.replace(",", "")) for each in re.findall(r"\d[\d,]*\d|\d", table)}
    assert {value for name, value in vars(limits).items() if name.isupper()} <= stated
