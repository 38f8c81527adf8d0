"""The dashboard's one key router. A key goes to whatever is open, or else to the key table."""

from factorum_core.model.errors import Refusal
from factorum_tui.gm import bindings
from factorum_tui.gm.flows.campaigns import campaigns
from factorum_tui.gm.state import DashboardState, Notice
from factorum_tui.prompt.page import MOVES, Page
from factorum_tui.prompt.prompt import Prompt


class Router(DashboardState):
    @property
    def light(self) -> bool:
        return self.preferences.light

    def greet(self) -> None:
        """With no campaign open, the choice of one is always on screen."""
        if self.opened is None and self.layer is None and not self.finished:
            self.ask(campaigns)

    def paste(self, text: str) -> None:
        """Text for the open field, and nothing otherwise: never a run of hotkeys."""
        if self.layer and not isinstance(self.layer, Page):
            self.layer.paste(text)

    def announce(self, key: str) -> bool:
        """Say that this key will take a while, if it may."""
        slow = key == "enter" and isinstance(self.layer, Prompt) and self.layer.question.slow
        if slow:
            self.notice = Notice("Working", [(f"{slow}…", "text")], "brass")
        return bool(slow)

    def press(self, key: str) -> None:
        layer = self.layer
        self.follow()  # so that a key acts on the campaign as it is, not as it was a moment ago
        peekable = isinstance(layer, Page) or (isinstance(layer, Prompt) and layer.question.peekable)
        self.notice, self.peeking = None, self.peeking and key == bindings.PEEK
        try:
            if self.preview is not None:
                self.preview = self.preview + 1 if MOVES.get(key) == 1 else None
            elif layer is None or (key == bindings.PEEK and peekable):
                bindings.press(self, key)
            elif isinstance(layer, Page):
                own = layer.scroll(key)
                self.layer = None if layer.closed else layer
                if not own and key != bindings.HELP:
                    bindings.press(self, key)
            else:
                layer.press(key)
                if layer.closed and self.layer is layer:
                    self.layer = None
                    if key == "escape" and isinstance(layer, Prompt) and layer.worth_parking and self.opened:
                        self.parked = layer
        except Refusal as refusal:
            self.refuse(refusal)
        self.greet()
