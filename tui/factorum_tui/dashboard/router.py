"""The dashboard's one key router. A key goes to whatever is open, or else to the key table."""

from factorum_core.errors import Refusal
from factorum_tui.dashboard import keys
from factorum_tui.dashboard.desk import Desk
from factorum_tui.dashboard.flows import transfer
from factorum_tui.prompt.page import Page
from factorum_tui.prompt.prompt import Prompt


class Router(Desk):
    @property
    def light(self) -> bool:
        return self.preferences.light

    def greet(self) -> None:
        """With no campaign open, the choice of one is always on screen."""
        if self.opened is None and self.layer is None and not self.finished:
            self.ask(transfer.campaigns)

    def paste(self, text: str) -> None:
        """Text for the open field, and nothing otherwise: never a run of hotkeys."""
        if self.layer and not isinstance(self.layer, Page):
            self.layer.paste(text)

    def press(self, key: str) -> None:
        layer, peeked = self.layer, self.peeking
        self.follow()  # so that a key acts on the campaign as it is, not as it was a moment ago
        self.notice, self.peeking = None, False
        try:
            if self.previewing:
                self.previewing = False
            elif key == "v" and (
                layer is None or isinstance(layer, Page) or (isinstance(layer, Prompt) and layer.question.peekable)
            ):
                self.peeking = not peeked
            elif layer is None:
                keys.press(self, key)
            elif isinstance(layer, Page):
                own = layer.scroll(key)
                self.layer = None if layer.closed else layer
                if not own and key != "?":
                    keys.press(self, key)
            else:
                layer.press(key)
                if layer.closed and self.layer is layer:
                    self.layer = None
                    if key == "escape" and isinstance(layer, Prompt) and layer.answers and self.opened:
                        self.parked = layer
        except Refusal as refusal:
            self.refuse(refusal)
        self.greet()
