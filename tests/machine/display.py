"""The television and the sheets at the seats."""

from collections import Counter

from hypothesis.stateful import invariant

from tests.machine.game_table import GameTable, public_log


class Display(GameTable):
    def __init__(self):
        super().__init__()
        self.watched = self.feed.board(), self.script, self.snapshot.history.next_number

    @invariant()
    def only_new_play_and_corrected_results_are_news(self):
        (before, script, number), board = self.watched, self.feed.board()
        self.watched = board, self.script, self.snapshot.history.next_number
        if self.snapshot.history.next_number > number:
            return  # a command was run
        news = [line.text for line in board.events if line.serial > before.serial]
        if all(old == new for old, new in zip(script, self.script, strict=False)):
            assert not news, "the display announces an undo or a redo"
        had, has = (Counter(line.text for line in each.events) for each in (before, board))
        assert all(has[text] > had[text] for text in news), f"the display announces again: {news}"

    @invariant()
    def the_display_agrees_with_the_campaign(self):
        board, shown, log = self.feed.board(), self.shown, public_log(self.shown)
        serving = [who for who in shown["characters"] if who["status"] in ("present", "absent")]
        assert [row.name for row in board.characters] == [who["name"] for who in serving]
        for row, who in zip(board.characters, serving, strict=True):
            if self.state.games[0] == "maledictum" and who["status"] == "present":
                assert row.standing.amount == who["solars"]
        assert all(figure.value == shown["profit"] for figure in board.header.figures)
        assert [row.number for row in board.endeavours if row.number] == [e["id"] for e in shown["endeavours"]]
        assert [line.text for line in board.log] == log[-len(board.log) :]
        announced = [*board.events, *([board.headline.lead] if board.headline else [])]
        ids = {entry.id for entry in self.snapshot.log() if not entry.secret}
        assert all(line.id in ids for line in announced), "the display announces what the log does not say"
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
