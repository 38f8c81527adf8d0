"""The share key: its question, and the page of QR codes and links that follows."""

from collections.abc import Sequence
from functools import partial
from itertools import zip_longest

from factorum_core.forms.form import Commit, Form, Option, Question, Result
from factorum_core.model.errors import Refusal
from factorum_core.model.text import capital
from factorum_tui.drawing.spans import Line, Role, fit, hints, paragraphs, styled
from factorum_tui.gm.notices import Notice
from factorum_tui.gm.sharing import InvitationLike, Share, Status
from factorum_tui.gm.state import DashboardState
from factorum_tui.prompt.page import CLOSE, MOVES, Page

KEY, NETWORK, REVOKE, STOP = "@", "n", "r", "x"
CODE: Role = "inverse"  # the page's widget draws this role black on white
STEPS = MOVES | {"right": 1, "left": -1, "tab": 1, "shift+tab": -1, " ": 1}
WHAT_IT_DOES = (
    "Phones and televisions on this network can then open a seat or the display, each by its own link.",
    "They see no secrets. Sharing ends when you quit or switch campaign.",
)
HOW_TO_JOIN = (
    "Join this machine's network, then scan the code or type the link. Whoever has a link can use it.",
    f"If no phone can open it, press {NETWORK} to try another network.",
)


def obstacle(dash: DashboardState) -> str | None:
    return "only the host's own dashboard can share" if dash.guest or dash.start_server is None else None


def press(dash: DashboardState, _: str) -> None:
    if dash.share and dash.share.status is not Status.FAILED:
        dash.layer = InvitationPage(dash, dash.share)
    else:
        dash.ask(partial(_ask_to_share, dash))


def _yes_or_no(text: str) -> str:
    """Accept only a whole yes or no, so that no word typed in the wrong place can start sharing."""
    if text.strip().casefold() not in ("yes", "no"):
        raise Refusal("type yes to share, or press Esc")
    return text


def _ask_to_share(dash: DashboardState, form: Form) -> Result:
    form.title = "Share on the table's network"
    failure = [f"Sharing failed: {dash.share.trouble}."] if dash.share else []
    question = Question("sure", "type yes to share", parse=_yes_or_no, blank="no", context=[*failure, *WHAT_IT_DOES])
    if form.ask(question).strip().casefold() != "yes":
        return dash.stop_sharing
    return partial(_start_server, dash)


def _start_server(dash: DashboardState) -> None:
    assert dash.start_server
    dash.stop_sharing()
    dash.share = Share(dash.start_server, dash.campaign.name)
    dash.layer = InvitationPage(dash, dash.share)


def _pick_network(dash: DashboardState, form: Form) -> Result:
    form.title = "Share on another network"
    networks = {network.address: network for network in form.once("networks", dash.networks)}
    if not networks:
        raise Refusal("this machine is on no private network; join the table's Wi-Fi")
    options = [Option(address, f"{address}  {adapter}") for adapter, address in networks.values()]
    advice = (
        "Pick the network that the players are on. Factorum remembers it. Everyone must then scan their code again."
    )
    picked = networks[form.choose("network", "network", options, [advice])]

    def switch() -> None:
        dash.remember(lambda preferences: setattr(preferences, "network", picked))
        _start_server(dash)

    return switch


def _agrees(form: Form, title: str, consequence: str) -> bool:
    form.title = title
    return form.choose("sure", "are you sure", [Option("no"), Option("yes")], [consequence]) == "yes"


class InvitationPage(Page):
    """The page of QR codes. It shows one at a time, so that each player scans only their own."""

    def __init__(self, dash: DashboardState, share: Share) -> None:
        super().__init__("Sharing", lambda width: [])
        self._dash, self._share = dash, share
        self._invitations: Sequence[InvitationLike] = ()
        self._chosen = 0
        self._message = ""
        self.refresh()

    def refresh(self) -> None:
        share, self._invitations = self._share, ()
        if share.status is Status.FAILED:
            self._message = f"Sharing failed: {share.trouble}."
        elif share.server is None:
            self._message = "Starting the server…"
        else:
            try:
                self._invitations = share.server.invitations()
                self._chosen = min(self._chosen, len(self._invitations) - 1)
            except Refusal as refusal:
                self._message = capital(str(refusal))

    def press(self, key: str) -> None:
        if key in (*CLOSE, KEY):
            self._dash.layer = None
        elif key == STOP:
            self._dash.ask(self._stop)
        elif key == NETWORK and self._share.status is not Status.STARTING:
            self._dash.ask(partial(_pick_network, self._dash))
        elif key == REVOKE and self._invitations:
            self._dash.ask(partial(self._revoke, self._invitations[self._chosen]))
        elif key in STEPS and self._invitations:
            self._chosen = min(max(self._chosen + STEPS[key], 0), len(self._invitations) - 1)

    def _revoke(self, invitation: InvitationLike, form: Form) -> Result:
        consequence = "The link stops working at once, on open pages too, and a new one takes its place."
        agreed = _agrees(form, f"Revoke a link · {invitation.name}", consequence)

        def revoke() -> None:
            if agreed and self._share.server:
                self._share.server.revoke(invitation.holder)
            self.refresh()
            self._dash.layer = self

        return revoke

    def _stop(self, form: Form) -> Result:
        def stop() -> None:
            self._dash.stop_sharing()
            self._dash.notice = Notice("Done", [("Sharing has stopped.", "text")])

        consequence = "Every phone and television loses the campaign until you share it again."
        return stop if _agrees(form, "Stop sharing", consequence) else Commit()

    def _names(self, width: int, height: int) -> list[Line]:
        advice = paragraphs(HOW_TO_JOIN, width, "dim")
        room = max(height - len(advice) - 3, 1)
        start = self._chosen // room * room
        names = [
            styled(f"▸ {invitation.name}", "title") if at == self._chosen else styled(f"  {invitation.name}")
            for at, invitation in enumerate(self._invitations)
        ]
        place = styled(f"  {self._chosen + 1} of {len(self._invitations)}", "dim")
        return [
            styled(self._invitations[self._chosen].name, "title") + place,
            [],
            *names[start : start + room],
            [],
            *advice,
        ]

    def draw(self, width: int, height: int) -> list[Line]:
        keys = [(NETWORK, "network"), (STOP, "stop sharing"), ("Esc", "back")]
        if self._invitations:
            shown = self._invitations[self._chosen]
            across = len(shown.code[0])
            names = self._names(min(width - across - 4, 60), len(shown.code))
            pairs = zip_longest((styled(line, CODE) for line in shown.code), names, fillvalue=Line())
            lines = [
                *(styled(" ") + fit(code, across + 2) + name for code, name in pairs),
                styled(f" {shown.link}", "strong"),
            ]
            keys = [("j k", "next, previous"), (REVOKE, "revoke link"), *keys]
        else:
            lines = [styled(" ") + line for line in paragraphs([self._message], width - 2)]
        return [*lines[: height - 1], *([] for _ in range(height - 1 - len(lines))), hints(keys, width)]
