"""The television and the sheets at the seats."""

from hypothesis.stateful import invariant

from tests.machine.game_table import GameTable, public_log


class Display(GameTable):
    def __init__(self):
        super().__init__()
        self.watched = self.feed.board().serial, self.sentences()
        self.ever_written = set(self.sentences())

    def sentences(self):
        return {entry.id: entry.text for entry in self.snapshot.log() if not entry.secret}

    def check_news(self, board):
        """The display announces an entry when it is first written or has been corrected, and never for a redo."""
        (serial, before), now = self.watched, self.sentences()
        corrected = any(now.get(id, text) != text for id, text in before.items())
        for written, line in ((bulletin.serial, line) for bulletin in board.bulletins for line in bulletin.lines):
            if line.id not in self.ever_written:
                assert written > serial, f"the display does not announce: {line.text}"
            elif before.get(line.id) == now[line.id] or not corrected:
                assert written <= serial, f"the display announces again: {line.text}"
        self.watched = board.serial, now
        self.ever_written |= now.keys()

    @invariant()
    def the_display_agrees_with_the_campaign(self):
        board, shown, log = self.reading().board, self.shown, public_log(self.shown)
        serving = [who for who in shown["characters"] if who["status"] in ("present", "absent")]
        assert [row.name for row in board.characters] == [who["name"] for who in serving]
        for row, who in zip(board.characters, serving, strict=True):
            if self.state.games[0] == "maledictum" and who["status"] == "present":
                assert row.standing.amount == who["solars"]
        assert all(figure.value == shown["profit"] for figure in board.header.figures)
        assert [row.number for row in board.endeavours if row.number] == [e["id"] for e in shown["endeavours"]]
        assert [line.text for line in board.log] == log[-len(board.log) :]
        announced = [line for bulletin in board.bulletins if bulletin.sort != "prose" for line in bulletin.lines]
        announced += [board.headline.lead] if board.headline else []
        sentences, renamed = self.sentences(), any(line.text.startswith("rename") for line in self.script)
        for line in announced:  # which has today's names, where the log keeps the old
            assert line.id in sentences, "the log does not have that"
            assert renamed or line.text in (sentences[line.id], sentences[line.id].partition(";")[0] + ".")
        self.check_news(board)
        hidden = {each["name"] for each in shown["misfortunes"] if each["hidden"]}
        assert not hidden & {clock.name for clock in board.clocks}, "the display shows a hidden misfortune"

    @invariant()
    def each_seat_agrees_with_its_sheet(self):
        for who, sheet in zip(self.state.characters, self.shown["characters"], strict=True):
            view = self.phone(who.id).seat
            words = " ".join(item for fact in view.sheet for item in fact.items)
            assert view.name == sheet["name"] and all(item["name"] in words for item in sheet["items"])
            if self.plays("maledictum") and sheet["solars"]:
                assert f"{sheet['solars']:,} " in words, f"{who.name}'s seat does not show their purse"
