"""The share key: its question, and the page of QR codes and links that follows."""

from collections.abc import Sequence
from functools import partial
from itertools import zip_longest

from factorum_core.forms.form import Commit, Form, Option, Question, Result
from factorum_core.model.errors import Refusal
from factorum_core.model.text import capital
from factorum_tui.drawing.spans import Line, Role, fit, hints, paragraphs, styled
from factorum_tui.gm.notices import Notice
from factorum_tui.gm.sharing import InvitationLike, Server, Share, Status
from factorum_tui.gm.state import DashboardState
from factorum_tui.prompt.page import CLOSE, MOVES, BarePage, Page

KEY, ALL, SHORT, HOME, NETWORK, REVOKE, STOP = "@", "a", "s", "h", "n", "r", "x"
CODE: Role = "inverse"  # the page's widget draws this role black on white
STEPS = MOVES | {"right": 1, "left": -1, "tab": 1, "shift+tab": -1, " ": 1}
WHAT_IT_DOES = (
    "Phones and televisions on this network can then open a seat or the display, each by its own link.",
    "They see no secrets. Sharing ends when you quit or switch campaign, unless `factorum serve` is running.",
)
HOW_TO_JOIN = "Scan the code or type the link. Whoever has a link can use it."
AT_THE_TABLE = f"Phones must be on this machine's network. If none can open it, press {NETWORK}."
ALREADY_RUNNING = "Factorum was already serving, and goes on after you quit."
NOT_OURS = "To stop that server, press Ctrl+C where `factorum serve` is running."
ABOUT_THE_ADDRESS = (
    "Type the address that your tunnel gave you, such as https://laptop.tail1234.ts.net. The campaign remembers it.",
    "The manual's page “Between evenings” says how to get one.",
)
ABOUT_THE_SHORT_LINK = "Type this on the television within five minutes. It opens the display, once."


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


def _start_server(dash: DashboardState, *, at_table: bool = False) -> None:
    assert dash.start_server
    dash.stop_sharing()
    dash.share = Share(dash.start_server, dash.campaign.name, at_table=at_table)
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
        _start_server(dash, at_table=True)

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
        self._message = self._base = self._short_link = self._reply = ""
        self._cautions: Sequence[str] = ()
        self._advice: list[str] = []
        self.refresh()

    def refresh(self) -> None:
        share, self._invitations = self._share, ()
        if share.status is Status.FAILED:
            self._message = f"Sharing failed: {share.trouble}."
        elif share.server is None:
            self._message = "Starting the server…"
        else:
            try:
                self._read(share.server)
            except Refusal as refusal:
                self._message = capital(str(refusal))

    def _read(self, server: Server) -> None:
        public = "" if self._share.at_table else server.public_address
        self._base = public or server.table_address
        self._invitations = server.invitations(self._base)
        self._chosen = min(self._chosen, len(self._invitations) - 1)
        self._cautions = server.cautions(self._base)
        self._advice = [HOW_TO_JOIN, *([] if self._cautions else [AT_THE_TABLE])]
        self._advice += [] if server.is_own else [ALREADY_RUNNING]

    def press(self, key: str) -> None:
        server, self._short_link, self._reply = self._share.server, "", ""
        if key in (*CLOSE, KEY):
            self._dash.layer = None
        elif key == STOP and server and server.running and not server.is_own:
            self._reply = NOT_OURS
        elif key == STOP:
            self._dash.ask(self._stop)
        elif key == NETWORK and self._share.status is not Status.STARTING:
            self._dash.ask(partial(_pick_network, self._dash))
        elif not (server and self._invitations):
            return
        elif key == ALL:
            lines = [f"{invitation.name}: {invitation.link}" for invitation in self._invitations]
            self._dash.layer = BarePage("Links", lambda width: paragraphs(lines, width))
        elif key == SHORT:
            self._chosen = len(self._invitations) - 1
            try:
                self._short_link, self._reply = server.short_link(self._base), ABOUT_THE_SHORT_LINK
            except Refusal as refusal:
                self._reply = capital(str(refusal))
        elif key == HOME:
            self._dash.ask(partial(self._ask_address, server))
        elif key == REVOKE:
            self._dash.ask(partial(self._revoke, self._invitations[self._chosen]))
        elif key in STEPS:
            self._chosen = min(max(self._chosen + STEPS[key], 0), len(self._invitations) - 1)

    def _ask_address(self, server: Server, form: Form) -> Result:
        form.title = "Players at home"
        question = Question(
            "address", "public address", parse=server.check_address, blank="none", context=ABOUT_THE_ADDRESS
        )
        question.initial = server.public_address
        address = form.ask(question).strip()

        def remember() -> None:
            server.remember(address)
            self._share.at_table = False
            self.refresh()
            self._dash.layer = self

        return remember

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
        advice = paragraphs([self._reply] if self._reply else self._cautions, width)
        advice += paragraphs([] if self._reply else self._advice, width, "dim")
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
        keys = [(NETWORK, "network"), (STOP, "stop"), ("Esc", "back")]
        if self._invitations:
            shown = self._invitations[self._chosen]
            across = len(shown.code[0])
            link, beside = self._short_link or shown.link, min(width - across - 4, 60)
            beneath = [styled(f" {link}", "strong")] if len(link) < width and len(shown.code) < height - 1 else []
            names = [] if beneath else [*paragraphs([link], beside, "strong"), []]
            names += self._names(beside, len(shown.code) - len(names))
            pairs = zip_longest((styled(line, CODE) for line in shown.code), names, fillvalue=Line())
            lines = [*(styled(" ") + fit(code, across + 2) + name for code, name in pairs), *beneath]
            keys = [("j", "next"), (ALL, "all"), (SHORT, "short link"), (HOME, "home"), (REVOKE, "revoke"), *keys]
        else:
            lines = [styled(" ") + line for line in paragraphs([self._message], width - 2)]
        return [*lines[: height - 1], *([] for _ in range(height - 1 - len(lines))), hints(keys, width)]
