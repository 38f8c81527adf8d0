"""A real `factorum serve` on loopback, for the tests, the benchmark and the screenshots."""

import http.client
import os
import subprocess
import sys
from html.parser import HTMLParser
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

from websockets.sync.client import connect

from factorum_saves.links import DISPLAY, Links
from factorum_saves.players import Feed
from factorum_saves.store.inbox import Inbox

FACTORUM = Path(sys.executable).with_name("factorum")
PATIENCE = 20  # seconds


class Reply(NamedTuple):
    status: int
    headers: dict[str, str]
    text: str


class Tags(HTMLParser):
    """Each start tag of a page, as its name and attributes."""

    def __init__(self, html):
        super().__init__()
        self.found = []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.found.append((tag, dict(attrs)))

    def named(self, name):
        return [attributes for tag, attributes in self.found if tag == name]


class Server:
    def __init__(self, campaign, *, named=True):
        self._names = [campaign.name] if named else []
        self.campaign, self.links, self.inbox = campaign, Links(campaign.folder), Inbox(campaign.folder)
        self.port, self.printed = 0, ""
        self.start()

    def start(self):
        """On the port that it had before, if it has run before."""
        self.process = subprocess.Popen(
            [FACTORUM, "serve", *self._names, "--port", str(self.port)],
            env=os.environ | {"FACTORUM_HOME": str(self.campaign.folder.parents[1])},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        self.printed += (greeting := self.process.stdout.readline())
        assert greeting.startswith("Serving at http://127.0.0.1:"), greeting
        self.base = greeting.split()[2].rstrip(".")
        self.port = urlsplit(self.base).port

    def kill(self):
        if self.process.returncode is None:
            self.process.kill()
            self.printed += self.process.communicate()[0]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()

    def holder(self, name):
        return Feed(self.campaign).character_named(name) if name else DISPLAY

    def link(self, name=None, base=None):
        """A character's, or else the display's."""
        return self.links.link(self.holder(name), base or self.base)

    def waiting(self):
        return self.inbox.waiting(self.campaign.read().history)

    def request(self, address, body=None, **headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        try:
            connection.request("GET" if body is None else "POST", address.removeprefix(self.base), body, headers)
            response = connection.getresponse()
            return Reply(response.status, dict(response.getheaders()), response.read().decode())
        finally:
            connection.close()

    def send(self, link, answers, ticket="first", **headers):
        """Post a form's answers, as its last page does."""
        body = urlencode([*((f"a.{key}", value) for key, value in answers.items()), ("ticket", ticket)])
        return self.request(f"{link}send", body, **({"Origin": self.base} | headers))

    def ticket(self, link):
        """What a form that is opened now would carry."""
        review = Tags(self.request(f"{link}propose?a.%2Bkind=freeform&a.name=Rest&a.skill=").text)
        return next(each["value"] for each in review.named("input") if each["name"] == "ticket")

    def socket(self, link, page="", origin=None):
        address = f"ws{link.removeprefix('http')}live?page={page}"
        return connect(address, origin=origin or self.base, proxy=None, open_timeout=PATIENCE, close_timeout=1)
