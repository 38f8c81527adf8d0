"""The dashboard's one key router. A key goes to whatever is open, or else to the key table."""

from factorum_core.model.errors import Refusal
from factorum_saves.store.campaign import Campaign
from factorum_tui.gm import bindings
from factorum_tui.gm.actions import open_prompt
from factorum_tui.gm.invitations import InvitationPage
from factorum_tui.gm.notices import Notice
from factorum_tui.gm.state import DashboardState
from factorum_tui.gm.stray_typing import SECOND_LETTERS, WAITS, StrayTyping
from factorum_tui.prompt.line_editor import WORD_KEYS
from factorum_tui.prompt.page import CLOSE, MOVES, Page
from factorum_tui.prompt.prompt import Prompt
from factorum_tui.terminal.key_reader import MAYBE_ALT
from factorum_tui.widgets.alerts import Alert

QUIT, LIFT = "q", "V"
ACT_UNASKED = ("u", "U", *WAITS)


class Router(DashboardState):
    def take_up(self, campaign: Campaign | None) -> None:
        super().take_up(campaign)
        self.typing = StrayTyping()
        self._last_key = ""

    @property
    def light(self) -> bool:
        return self.preferences.light

    @property
    def may_suspend(self) -> bool:
        return not self.guest

    @property
    def _in_field(self) -> bool:
        return self.layer is not None and not isinstance(self.layer, Page)

    def greet(self) -> None:
        """Ask for a campaign if none is open."""
        if self.opened is None and self.layer is None and not self.finished:
            open_prompt(self, "campaigns")

    def follow(self, *, own_step: bool = False) -> None:
        super().follow(own_step=own_step)
        if isinstance(self.layer, InvitationPage):
            self.layer.refresh()

    def alerts(self) -> list[Alert]:
        at_rest = self.layer is None and self.preview is None and not self.typing.active
        return self.undone.alerts(self.notice, esc_clears=at_rest) + self.typing.alerts()

    def paste(self, text: str) -> None:
        """Paste into the open field, if there is one. Pasted text is never taken for keys."""
        if self.layer and not isinstance(self.layer, Page):
            self.layer.paste(text)

    def announce(self, key: str) -> bool:
        """Say that this key will take a while, if it may."""
        slow = key == "enter" and isinstance(self.layer, Prompt) and self.layer.question.slow
        if slow:
            self.notice = Notice("Working", [(f"{slow}…", "text")], "brass")
        return bool(slow)

    # Keys, or a word typed in the wrong place

    @property
    def patience(self) -> float | None:
        return self.typing.patience

    def pause(self) -> None:
        """After a while with no key, end any stray typing and act on a key that was waiting."""
        self.typing.end()
        self._last_key = ""
        if waiting_key := self.typing.release():
            self._route(waiting_key)

    def press_unseen(self, key: str) -> None:
        starts_word = not (len(self._last_key) == 1 and self._last_key.isalpha())
        self.typing.end()
        self.typing.waiting_key = key if key == QUIT and starts_word and not self._in_field else ""
        self._last_key = key

    def press(self, key: str) -> None:
        last, self._last_key = self._last_key, key
        if key == MAYBE_ALT or self.typing.swallows(key):
            return
        if self._is_typing(key, last):
            self.typing.begin(key)
            self.peeking = False
            return
        if waiting_key := self.typing.release():
            if key == "escape":  # second thoughts
                return
            self._route(waiting_key)
        if self.finished:
            return
        if self._waits(key):
            self.typing.waiting_key = key
        else:
            self._route(key)

    def _is_typing(self, key: str, last: str) -> bool:
        if self._in_field or self.preview is not None:
            return False
        if key in WORD_KEYS:
            return True
        if last == MAYBE_ALT and key in ACT_UNASKED:
            return True
        if key in SECOND_LETTERS and (self.typing.waiting_key or last == QUIT):  # q also closes a page
            return True
        return len(key) == 1 and not any(key in binding.keys for binding in bindings.in_force(self))

    def _waits(self, key: str) -> bool:
        if key not in WAITS or self._in_field or self.preview is not None:
            return False
        if key == bindings.PEEK:
            return not self.peeking
        if isinstance(self.layer, Page) and (key in CLOSE or not self.layer.passes_keys):
            return False
        return not (key == LIFT and self.lifted)  # hiding secrets never waits

    # Where a key goes

    def _route(self, key: str) -> None:
        layer = self.layer
        self.follow()  # so that a key acts on the campaign as it is, not as it was a moment ago
        peekable = isinstance(layer, Page) or (isinstance(layer, Prompt) and layer.question.peekable)
        self.notice, self.peeking = None, self.peeking and key == bindings.PEEK
        try:
            if self.preview is not None:
                self.preview = self.preview + 1 if MOVES.get(key) == 1 else None
            elif isinstance(layer, InvitationPage):
                layer.press(key)
            elif layer is None or (key == bindings.PEEK and peekable):
                if key == "escape":
                    self.undone.clear()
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
        if key in ("enter", "escape"):
            self.undone.end_line()
        self.greet()
