"""One tab of Chromium, WebKit or Firefox behind the same few methods. WebKit speaks WebDriver, and Firefox its BiDi."""

import http.client
import json
import os
import signal
import socket
import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress

from websockets.sync.client import connect

from tests.web.serving import PATIENCE

WIDTH, HEIGHT = 450, 800  # WebKit's window goes no narrower
CENTRE_OF = """
const [selector, words] = args;
const found = Array.from(document.querySelectorAll(selector))
  .find((it) => it.getClientRects().length && it.textContent.toLowerCase().includes(words.toLowerCase()));
if (!found) return null;
found.scrollIntoView({ block: "center" });
const box = found.getBoundingClientRect();
const centre = [Math.round(box.left + box.width / 2), Math.round(box.top + box.height / 2)];
return found.contains(document.elementFromPoint(...centre)) ? centre : null;
"""


class DriverError(Exception):
    pass


def eventually(attempt, failure=lambda: "it never came"):
    """The first true value that `attempt` gives. It may fail meanwhile, as while a page loads or a program starts."""
    deadline, error = time.monotonic() + PATIENCE, None
    while time.monotonic() < deadline:
        try:
            if value := attempt():
                return value
        except (DriverError, OSError) as raised:
            error = raised
        time.sleep(0.03)
    raise AssertionError(failure()) from error


class Tab:
    """What a test does in any engine. Each engine supplies `go`, `_evaluate` and `_act`."""

    def run(self, body, *args):
        """Run a function's body in the page, with `args`, and give what it returns."""
        return json.loads(self._evaluate(f"JSON.stringify([((args) => {{{body}}})({json.dumps(args)})])"))[0]

    def text(self, within="body"):
        return self.run("return Array.from(document.querySelectorAll(args[0]), (e) => e.textContent).join()", within)

    def sees(self, words, within="body"):
        eventually(lambda: words in self.text(within), lambda: f"no {words!r} in {' '.join(self.text(within).split())}")

    def value(self, selector):
        return self.run("return document.querySelector(args[0]).value", selector)

    @contextmanager
    def loading(self):
        """Wait, after the block, until another page has loaded."""
        loaded = "return document.readyState === 'complete' && performance.timeOrigin"
        before = eventually(lambda: self.run(loaded))
        yield
        eventually(lambda: self.run(loaded) not in (False, before), lambda: f"no page followed: {self.text()}")

    def press(self, words, selector="a, button, label, summary", times=1, gap_ms=150):
        """Press the first such element with a real pointer. Further presses land on whatever is then there."""
        x, y = eventually(lambda: self.run(CENTRE_OF, selector, words), lambda: f"no {words!r} in {self.text()}")
        click = [{"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}]
        again = [{"type": "pause", "duration": gap_ms}, *click] * (times - 1)
        self._act("pointer", [{"type": "pointerMove", "x": x, "y": y, "duration": 0}, *click, *again])

    def tap(self, *labels, times=1):
        """Follow each link or button in turn. `times=2` is a double tap."""
        for words in labels:
            with self.loading():
                self.press(words, times=times)

    def type(self, selector, text):
        self.press("", selector)
        self._act("key", [{"type": kind, "value": letter} for letter in text for kind in ("keyDown", "keyUp")])

    def back(self):
        with self.loading():
            self.run("setTimeout(() => history.back())")


class Chromium(Tab):
    def __init__(self, browser):
        self._page = browser.new_page(viewport={"width": WIDTH, "height": HEIGHT}, ignore_https_errors=True)
        self.go, self.close = self._page.goto, self._page.close

    def _evaluate(self, expression):
        try:
            return self._page.evaluate(expression)
        except Exception as error:  # Playwright is optional, so its error cannot be named
            raise DriverError(error) from error

    def _act(self, kind, actions):
        mouse, keyboard = self._page.mouse, self._page.keyboard
        ways = {
            "pointerMove": lambda action: mouse.move(action["x"], action["y"]),
            "pointerDown": lambda action: mouse.down(),
            "pointerUp": lambda action: mouse.up(),
            "pause": lambda action: time.sleep(action["duration"] / 1000),
            "keyDown": lambda action: keyboard.type(action["value"]),
            "keyUp": lambda action: None,
        }
        for action in actions:
            ways[action["type"]](action)


class Driven(Tab):
    """A browser in processes of its own, with its files in `folder`."""

    def __init__(self, folder):
        self._folder, self._ending = folder, ExitStack()
        self.close = self._ending.close
        with socket.create_server(("127.0.0.1", 0)) as spare:
            self._port = spare.getsockname()[1]

    def _start(self, *command):
        environment = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
        environment |= {"HOME": str(self._folder), "TMPDIR": str(self._folder), "no_proxy": "*"}
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        process = self._ending.enter_context(
            subprocess.Popen(command, env=environment, start_new_session=True, **quiet)
        )
        self._ending.enter_context(suppress(ProcessLookupError))
        self._ending.callback(os.killpg, process.pid, signal.SIGTERM)


class WebKit(Driven):
    NEEDS = ("WebKitWebDriver", "xvfb-run", "xauth")

    def open(self):
        self._start("xvfb-run", "-a", "WebKitWebDriver", "--host=127.0.0.1", f"--port={self._port}")
        self._session = ""
        wanted = {"capabilities": {"alwaysMatch": {"acceptInsecureCerts": True}}}
        self._session = "/" + eventually(lambda: self._post("", wanted))["sessionId"]
        self._post("/window/rect", {"width": WIDTH, "height": HEIGHT})

    def _post(self, path, body):
        connection = http.client.HTTPConnection("127.0.0.1", self._port, timeout=PATIENCE * 3)
        try:
            connection.request("POST", f"/session{self._session}{path}", json.dumps(body))
            response = connection.getresponse()
            value = json.load(response)["value"]
        finally:
            connection.close()
        if response.status != 200:
            raise DriverError(value)
        return value

    def go(self, address):
        self._post("/url", {"url": address})

    def _evaluate(self, expression):
        return self._post("/execute/sync", {"script": f"return {expression}", "args": []})

    def _act(self, kind, actions):
        self._post("/actions", {"actions": [{"type": kind, "id": kind, "actions": actions}]})


class Firefox(Driven):
    NEEDS = ("firefox-esr",)

    def open(self):
        self._start("firefox-esr", "--headless", "--profile", self._folder, "--remote-debugging-port", str(self._port))
        address = f"ws://127.0.0.1:{self._port}/session"
        self._socket = eventually(lambda: self._ending.enter_context(connect(address, proxy=None)))
        self._call("session.new", capabilities={"alwaysMatch": {"acceptInsecureCerts": True}})
        self._tab = self._call("browsingContext.create", type="tab")["context"]
        self._call("browsingContext.setViewport", context=self._tab, viewport={"width": WIDTH, "height": HEIGHT})

    def _call(self, method, **params):
        self._socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        reply = json.loads(self._socket.recv(PATIENCE * 3))
        if reply["type"] != "success" or "exceptionDetails" in reply["result"]:
            raise DriverError(reply)
        return reply["result"]

    def go(self, address):
        self._call("browsingContext.navigate", context=self._tab, url=address, wait="complete")

    def _evaluate(self, expression):
        reply = self._call("script.evaluate", expression=expression, target={"context": self._tab}, awaitPromise=False)
        return reply["result"]["value"]

    def _act(self, kind, actions):
        self._call("input.performActions", context=self._tab, actions=[{"type": kind, "id": kind, "actions": actions}])
